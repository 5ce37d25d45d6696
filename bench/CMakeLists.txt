if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

# Workloads, timing, tables and options, included as "support/NAME.hpp". It needs no Hyperscan.
add_library(bench_support STATIC
  support/program.cpp support/table.cpp support/timing.cpp support/workload.cpp)
target_include_directories(bench_support PUBLIC .)
target_link_libraries(bench_support PUBLIC manymatch::static Threads::Threads)

add_executable(bench_methods
  methods/batches.cpp methods/cores.cpp methods/main.cpp methods/partitions.cpp
  methods/processes.cpp methods/scaling.cpp methods/wu_manber.cpp)
target_link_libraries(bench_methods PRIVATE bench_support)

add_executable(bench_hostile hostile/cases.cpp hostile/main.cpp hostile/plain_dfa.cpp)
target_link_libraries(bench_hostile PRIVATE bench_support)

pkg_check_modules(hyperscan libhs)
if(hyperscan_FOUND)
  add_library(bench_peer STATIC peer/aho_corasick.cpp peer/hyperscan.cpp)
  target_include_directories(bench_peer PRIVATE ${hyperscan_INCLUDE_DIRS})
  target_link_libraries(bench_peer PUBLIC bench_support PRIVATE ${CMAKE_DL_LIBS})

  add_executable(bench_hyperscan peer/main.cpp peer/speed.cpp)
  target_link_libraries(bench_hyperscan PRIVATE bench_peer)

  add_executable(bench_sweep peer/small_sets.cpp peer/sweep.cpp)
  target_link_libraries(bench_sweep PRIVATE bench_peer)

  add_executable(bench_sensor
    sensor/contenders.cpp sensor/folder.cpp sensor/main.cpp sensor/memory.cpp sensor/packets.cpp)
  target_include_directories(bench_sensor PRIVATE ${hyperscan_INCLUDE_DIRS})
  target_compile_definitions(bench_sensor PRIVATE OUR_LIBHS="$<TARGET_SONAME_FILE:manymatch_libhs>")
  target_link_libraries(bench_sensor PRIVATE bench_support ${CMAKE_DL_LIBS})
  add_dependencies(bench_sensor manymatch_libhs)
else()
  message(WARNING "Hyperscan was not found, so the benchmarks that race it are left out")
endif()

add_subdirectory(gpu)
