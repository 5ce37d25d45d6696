# The back end's own source, compiled for the host against the emulator. Its objects come before
# the library, so the linker takes them in place of the library's own.
find_library(boost_context NAMES boost_context REQUIRED)
set_source_files_properties(${MANYMATCH_CUDA_KERNELS} PROPERTIES
  LANGUAGE CXX COMPILE_OPTIONS "-Wno-unknown-pragmas;-fno-strict-aliasing")
add_executable(emulated_gpu_tests
  banks_test.cpp differential_test.cpp machines_test.cpp resolving_test.cpp traffic_test.cpp
  c_calls_test.cpp callers_test.cpp rules_test.cpp trials_test.cpp emulator/fibers.cpp emulator/runtime.cpp
  ${MANYMATCH_CUDA_HOST_SOURCES} ${MANYMATCH_CUDA_KERNELS})
target_include_directories(emulated_gpu_tests PRIVATE emulator ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(emulated_gpu_tests PRIVATE manymatch_comparison GTest::gtest_main ${boost_context})
add_test(NAME emulated_gpu COMMAND emulated_gpu_tests)

if(MANYMATCH_HAS_CUDA)
  add_executable(gpu_tests differential_test.cpp resolving_test.cpp rules_test.cpp trials_test.cpp)
  target_include_directories(gpu_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_include_directories(gpu_tests SYSTEM PRIVATE ${MANYMATCH_CUDA_INCLUDE_DIRS})
  target_link_libraries(gpu_tests PRIVATE manymatch_comparison GTest::gtest_main)
  add_test(NAME gpu COMMAND gpu_tests)
  set_tests_properties(gpu PROPERTIES SKIP_REGULAR_EXPRESSION "no CUDA device")
endif()
