# What `cmake --install` puts in place, and the files by which CMake and pkg-config find it.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/manymatch)

set_target_properties(manymatch_static PROPERTIES EXPORT_NAME static)
set_target_properties(manymatch_shared PROPERTIES EXPORT_NAME manymatch)
install(TARGETS manymatch_static manymatch_shared EXPORT manymatch)
install(EXPORT manymatch NAMESPACE manymatch:: FILE manymatch-targets.cmake
  DESTINATION ${package_folder})
install(DIRECTORY include/manymatch TYPE INCLUDE)

write_basic_package_version_file(manymatch-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/manymatch-config.cmake ${PROJECT_BINARY_DIR}/manymatch-config-version.cmake
  DESTINATION ${package_folder})

if(MANYMATCH_HAS_CUDA)
  set(cuda_libraries "${CUDA_cudart_static_LIBRARY} -ldl -lrt")
endif()
string(JOIN " " dependency_flags ${idn2_STATIC_LDFLAGS} ${utf8proc_STATIC_LDFLAGS})
string(REGEX REPLACE " -R[^ ]*" "" dependency_flags "${dependency_flags}")  # libtool's, unknown to GCC.
file(RELATIVE_PATH prefix_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(cmake/manymatch.pc.in manymatch.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/manymatch.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(MANYMATCH_LIBHS)
  install(TARGETS manymatch_libhs LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/manymatch/libhs)
endif()

if(MANYMATCH_CLI)
  install(TARGETS manymatch_cli COMPONENT command)
  install(FILES docs/manymatch.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT command)
  function(install_completions shell folder name)
    install(FILES ${PROJECT_BINARY_DIR}/completions/${shell}
      DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder} RENAME ${name} COMPONENT command)
  endfunction()
  install_completions(bash bash-completion/completions manymatch)
  install_completions(zsh zsh/site-functions _manymatch)
  install_completions(fish fish/vendor_completions.d manymatch.fish)
endif()
