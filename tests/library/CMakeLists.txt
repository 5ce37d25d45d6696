file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(library_tests ${sources})
target_link_libraries(library_tests PRIVATE manymatch_comparison GTest::gtest_main)
# For what no public call shows, such as a plan or counted work.
target_include_directories(library_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(library_tests PRIVATE DATA_FOLDER="${PROJECT_SOURCE_DIR}/tests/data")
# allocation_test.cpp counts and fails calls of operator new: plain, for arrays, and aligned.
wrap_functions(library_tests _Znwm _Znam _ZnwmSt11align_val_t)
add_test(NAME library COMMAND library_tests)

if(MANYMATCH_FUZZ)
  add_subdirectory(fuzz)
endif()
