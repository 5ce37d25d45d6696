# The linker flags that only GNU-style linkers know. Apple's has none of them, so there these
# functions do nothing, and a library exports what its visibility attributes say.
function(add_gnu_link_options target)
  if(NOT APPLE)
    target_link_options(${target} PRIVATE ${ARGN})
  endif()
endfunction()

function(export_only target version_script)
  add_gnu_link_options(${target}
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/${version_script})
endfunction()

# The symbols of linked archives stay inside, apart from any other copy in the process.
function(hide_archives target)
  add_gnu_link_options(${target} LINKER:--exclude-libs,ALL,-Bsymbolic)
endfunction()

function(drop_unused_code target)
  add_gnu_link_options(${target} LINKER:--as-needed,--gc-sections)
endfunction()

function(link_runtime_statically target)
  include(CheckLinkerFlag)
  check_linker_flag(CXX -static-libstdc++ has_static_runtime)
  if(has_static_runtime)
    add_gnu_link_options(${target} -static-libstdc++ -static-libgcc)
  endif()
endfunction()

# A call of each named function goes to __wrap_NAME.
function(wrap_functions target)
  list(TRANSFORM ARGN PREPEND LINKER:--wrap=)
  add_gnu_link_options(${target} ${ARGN})
endfunction()

# With these, a trial program is linked as a Python extension would be, and must lack nothing.
if(NOT APPLE)
  set(link_as_module -shared LINKER:--no-undefined,-Bsymbolic)
endif()
