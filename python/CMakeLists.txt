# The extension, and beside it links to the package's Python files: with this folder of the build
# on PYTHONPATH, `import manymatch` works without installing anything.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(
  COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind 3 CONFIG REQUIRED)

# The stable ABI is used only for a wheel that asks for it, with wheel.py-api.
nanobind_add_module(_core STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS
  src/arrow_column.cpp
  src/batch_scans.cpp
  src/bytes.cpp
  src/column.cpp
  src/device_matches.cpp
  src/entries.cpp
  src/files.cpp
  src/gil.cpp
  src/index.cpp
  src/lazy_matches.cpp
  src/lists.cpp
  src/matcher.cpp
  src/matches.cpp
  src/module.cpp
  src/replacements.cpp
  src/saved_options.cpp
  src/scanner_pool.cpp
  src/short_texts.cpp
  src/stream.cpp
  src/tensor.cpp
  src/text_scans.cpp)
target_link_libraries(_core PRIVATE manymatch_readers)
hide_archives(_core)
# One unit, because nanobind's headers take longer to compile than these files.
set_target_properties(_core PROPERTIES
  UNITY_BUILD ON
  UNITY_BUILD_BATCH_SIZE 0
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/manymatch)

file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/manymatch)
file(GLOB package_files CONFIGURE_DEPENDS
  RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} manymatch/*.py manymatch/*.pyi manymatch/py.typed)
foreach(file IN LISTS package_files)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${CMAKE_CURRENT_BINARY_DIR}/${file} SYMBOLIC)
endforeach()

if(TARGET manymatch_cli)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/manymatch/bin)
  file(CREATE_LINK ${PROJECT_BINARY_DIR}/manymatch
    ${CMAKE_CURRENT_BINARY_DIR}/manymatch/bin/manymatch SYMBOLIC)
endif()

if(SKBUILD)
  install(TARGETS _core DESTINATION manymatch COMPONENT python)
  install(TARGETS manymatch_cli DESTINATION manymatch/bin COMPONENT python)
endif()
