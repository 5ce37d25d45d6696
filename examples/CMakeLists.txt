# Builds against an installed manymatch: cmake -S examples -B out -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.25)
project(manymatch_examples C CXX)
find_package(manymatch REQUIRED)

add_executable(find_c find.c)
target_link_libraries(find_c PRIVATE manymatch::manymatch)

add_executable(sensor sensor.c)
target_link_libraries(sensor PRIVATE manymatch::manymatch)

add_executable(find_cpp find.cpp)
target_link_libraries(find_cpp PRIVATE manymatch::static)
