# Each shared library adds to the start of every run, so static ones are preferred. ISA-L has none.
# libarchive's brings in only the formats that are used, and needs the rest of this list.
foreach(name IN ITEMS archive nettle z zstd lz4 lzma bz2 utf8proc isal)
  find_library(${name}_library NAMES lib${name}.a ${name} REQUIRED)
  list(APPEND cli_libraries ${${name}_library})
endforeach()
find_package(simdjson REQUIRED GLOBAL)

# All but main(), so that the fuzzers can link the readers.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_library(manymatch_command STATIC ${sources})
set_target_properties(manymatch_command PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(manymatch_command PUBLIC . ../src)
target_link_libraries(manymatch_command PUBLIC ${cli_libraries} manymatch::manymatch simdjson::simdjson)
set_source_files_properties(records/json_lines.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(manymatch_cli main.cpp)
set_target_properties(manymatch_cli PROPERTIES OUTPUT_NAME manymatch)
target_link_libraries(manymatch_cli PRIVATE manymatch_command)
target_link_options(manymatch_cli PRIVATE LINKER:--as-needed,--gc-sections)

# The shared C++ runtime is slow to load, but a shared simdjson brings it in whatever is done here.
# A sanitizer has to see the calls into the runtime.
include(CheckLinkerFlag)
check_linker_flag(CXX -static-libstdc++ has_static_runtime)
get_target_property(simdjson_type simdjson::simdjson TYPE)
if(has_static_runtime AND simdjson_type STREQUAL STATIC_LIBRARY AND NOT SKBUILD
   AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  target_link_options(manymatch_cli PRIVATE -static-libstdc++ -static-libgcc)
endif()
