# Finds other projects' libraries through their own pkg-config files. For each NAME there is a
# target PkgConfig::NAME, and NAME_archives lists its static form, as far as that is installed.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

macro(find_dependency_module name module)
  pkg_check_modules(${name} REQUIRED IMPORTED_TARGET ${module})
  find_archives(${name} "${${name}_LINK_LIBRARIES}" ${${name}_STATIC_LIBRARIES})
  # An archive does not bring in the libraries that it needs, as a shared library does.
  if(${name}_LINK_LIBRARIES MATCHES "\\.a$")
    set(${name}_LINK_LIBRARIES ${${name}_archives})
  endif()
endmacro()

# Looks only beside `library`, since an archive from elsewhere may not suit the headers.
function(find_archives name library)
  set(archives "")
  list(GET library 0 library)
  cmake_path(GET library PARENT_PATH folder)
  list(REMOVE_ITEM ARGN c m dl rt pthread)
  foreach(needed IN LISTS ARGN)
    if(EXISTS ${folder}/lib${needed}.a)
      list(APPEND archives ${folder}/lib${needed}.a)
    elseif(NOT archives)
      set(archives ${library})
      break()
    endif()
  endforeach()
  set(${name}_archives ${archives} PARENT_SCOPE)
endfunction()

# Highway and xxHash are used as headers alone.
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
find_dependency_module(idn2 libidn2)
find_dependency_module(utf8proc libutf8proc)
