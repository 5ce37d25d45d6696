find_package(GTest REQUIRED)

add_subdirectory(support)
add_subdirectory(library)
add_subdirectory(cuda)
if(MANYMATCH_CLI)
  add_subdirectory(cli)
endif()
