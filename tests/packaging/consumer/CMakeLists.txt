# A project that has manymatch as a dependency in source form.
cmake_minimum_required(VERSION 3.25)
project(consumer C CXX)

include(FetchContent)
cmake_path(SET source NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
set(MANYMATCH_CUDA OFF CACHE BOOL "")
FetchContent_Declare(manymatch SOURCE_DIR ${source})
FetchContent_MakeAvailable(manymatch)

add_executable(find_shared ${source}/examples/find.c)
target_link_libraries(find_shared PRIVATE manymatch::manymatch)

add_executable(find_static ${source}/examples/find.cpp)
target_link_libraries(find_static PRIVATE manymatch::static)
