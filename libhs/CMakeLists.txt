# Hyperscan's interface for literals. It is built and installed in a folder of its own, so that only
# a program which is pointed there gets it.
add_library(manymatch_libhs SHARED
  compile.cpp database.cpp expression.cpp memory.cpp other_modes.cpp scan.cpp)
target_sources(manymatch_libhs PRIVATE $<TARGET_OBJECTS:manymatch_objects>)
if(MANYMATCH_HAS_CUDA)
  target_sources(manymatch_libhs PRIVATE ${PROJECT_SOURCE_DIR}/src/cuda/absent.cpp)
endif()
target_include_directories(manymatch_libhs PRIVATE
  $<TARGET_PROPERTY:manymatch_objects,INCLUDE_DIRECTORIES>)
target_compile_definitions(manymatch_libhs PRIVATE
  $<TARGET_PROPERTY:manymatch_objects,COMPILE_DEFINITIONS>)
get_target_property(dependencies manymatch_static LINK_LIBRARIES)
target_link_libraries(manymatch_libhs PRIVATE ${dependencies})
export_only(manymatch_libhs exports.map)
set_target_properties(manymatch_libhs PROPERTIES OUTPUT_NAME hs SOVERSION 5
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(manymatch_libhs PROPERTIES UNITY_BUILD ON)
endif()
