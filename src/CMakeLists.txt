file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/src/cuda/[^/]*$")
add_library(manymatch_objects OBJECT ${sources})
target_include_directories(manymatch_objects PRIVATE . ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(manymatch_objects PRIVATE MANYMATCH_VERSION="${PROJECT_VERSION}")
target_compile_options(manymatch_objects PRIVATE
  $<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition>)
set_target_properties(manymatch_objects PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_link_libraries(manymatch_objects PRIVATE
  PkgConfig::highway PkgConfig::idn2 PkgConfig::utf8proc PkgConfig::xxhash)
# The headers take far longer to compile than most of these files.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(manymatch_objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 32)
endif()
# It names the searchers without seeing them.
set_source_files_properties(searchers/kinds.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Highway compiles these files by including them again for each target.
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS *_simd.cpp)
set_source_files_properties(${kernel_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(manymatch_static STATIC $<TARGET_OBJECTS:manymatch_objects>)
add_library(manymatch_shared SHARED $<TARGET_OBJECTS:manymatch_objects>)
add_library(manymatch::static ALIAS manymatch_static)
add_library(manymatch::manymatch ALIAS manymatch_shared)
foreach(library manymatch_static manymatch_shared)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME manymatch)
  target_compile_features(${library} INTERFACE cxx_std_20)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PRIVATE
    ${idn2_LINK_LIBRARIES} ${utf8proc_LINK_LIBRARIES} Threads::Threads)
endforeach()
set_target_properties(manymatch_shared PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
export_only(manymatch_shared exports.map)

include(cuda/cuda.cmake)
