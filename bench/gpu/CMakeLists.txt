if(MANYMATCH_HAS_CUDA)
  add_executable(bench_gpu calls.cpp kernels.cpp main.cpp trials.cpp)
  # For the back end's checked calls. As a system folder it comes after the benchmarks' own.
  target_include_directories(bench_gpu SYSTEM PRIVATE
    ${PROJECT_SOURCE_DIR}/src ${MANYMATCH_CUDA_INCLUDE_DIRS})
  target_link_libraries(bench_gpu PRIVATE bench_support)
endif()
