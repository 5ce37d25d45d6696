file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_library(manymatch_command STATIC ${sources})
set_target_properties(manymatch_command PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(manymatch_command PUBLIC .)
target_link_libraries(manymatch_command PUBLIC manymatch_readers)

add_executable(manymatch_cli main.cpp)
set_target_properties(manymatch_cli PROPERTIES OUTPUT_NAME manymatch)
# Named here, the readers' static libraries come before the shared ones that the core asks for.
target_link_libraries(manymatch_cli PRIVATE manymatch_command manymatch_readers
  $<GENEX_EVAL:$<TARGET_PROPERTY:manymatch_readers,INTERFACE_LINK_LIBRARIES>>)
target_link_options(manymatch_cli PRIVATE LINKER:--as-needed,--gc-sections)

# The shared C++ runtime is slow to load, but a shared simdjson brings it in whatever is done here.
# A sanitizer has to see the calls into the runtime.
include(CheckLinkerFlag)
check_linker_flag(CXX -static-libstdc++ has_static_runtime)
if(has_static_runtime AND static_simdjson AND NOT SKBUILD
   AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  target_link_options(manymatch_cli PRIVATE -static-libstdc++ -static-libgcc)
endif()
