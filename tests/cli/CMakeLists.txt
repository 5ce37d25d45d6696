# The command's own tests are in Python: `make test` runs them with pytest.
if(MANYMATCH_FUZZ)
  foreach(fuzzer IN ITEMS fuzz_lists fuzz_records fuzz_containers fuzz_captures)
    add_executable(${fuzzer} fuzz/${fuzzer}.cpp)
    # The shared libarchive: to write archives, the static one needs more libraries.
    target_link_libraries(${fuzzer} PRIVATE archive manymatch_readers)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
