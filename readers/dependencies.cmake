# Gives manymatch_readers its libraries. Each shared library adds to the start of every run, so
# static ones are preferred wherever a trial shows that they link.
find_dependency_module(archive libarchive)
find_dependency_module(zlib zlib)
find_dependency_module(zstd libzstd)
find_dependency_module(lz4 liblz4)
find_dependency_module(lzma liblzma)
find_dependency_module(isal libisal)
find_dependency_module(simdjson simdjson)
# These have no pkg-config files, so they are sought first where libarchive is.
list(PREPEND CMAKE_SYSTEM_PREFIX_PATH ${archive_PREFIX})
find_package(Iconv REQUIRED GLOBAL)
find_package(BZip2 REQUIRED)
set(bz2_LINK_LIBRARIES ${BZIP2_LIBRARIES})
find_archives(bz2 "${BZIP2_LIBRARIES}" bz2)

# Debian has no static simdjson, so `make` builds one with scripts/build-simdjson.sh.
find_library(simdjson_archive libsimdjson.a PATH_SUFFIXES simdjson-${simdjson_VERSION})
if(simdjson_archive)
  set(simdjson_LINK_LIBRARIES ${simdjson_archive})
endif()
target_compile_options(manymatch_readers PRIVATE ${simdjson_CFLAGS_OTHER})
target_include_directories(manymatch_readers SYSTEM PUBLIC ${BZIP2_INCLUDE_DIRS})

foreach(name IN ITEMS archive zlib zstd lz4 lzma bz2 idn2 utf8proc isal simdjson)
  target_include_directories(manymatch_readers SYSTEM PUBLIC ${${name}_INCLUDE_DIRS})
  list(APPEND usual_libraries ${${name}_LINK_LIBRARIES})
  if(NOT name STREQUAL simdjson)
    list(APPEND program_libraries ${${name}_archives})
  endif()
endforeach()
list(APPEND program_libraries ${simdjson_LINK_LIBRARIES})

# Debian's static builds of these cannot be part of the Python extension.
set(module_libraries ${program_libraries})
list(TRANSFORM module_libraries REPLACE ".*/libbz2\\.a" "${bz2_LINK_LIBRARIES}")
list(TRANSFORM module_libraries REPLACE ".*/libidn2\\.a" "${idn2_LINK_LIBRARIES}")

function(keep_if_it_links libraries)
  try_compile(links SOURCES ${CMAKE_CURRENT_LIST_DIR}/../cmake/link_trial.c NO_CACHE
    LINK_OPTIONS ${ARGN} LINK_LIBRARIES ${${libraries}} Iconv::Iconv Threads::Threads)
  if(NOT links)
    set(${libraries} ${usual_libraries} PARENT_SCOPE)
  endif()
endfunction()
keep_if_it_links(program_libraries)
keep_if_it_links(module_libraries ${link_as_module})

set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
foreach(library IN LISTS program_libraries)
  target_link_libraries(manymatch_readers INTERFACE $<${is_program}:${library}>)
endforeach()
foreach(library IN LISTS module_libraries)
  target_link_libraries(manymatch_readers INTERFACE $<$<NOT:${is_program}>:${library}>)
endforeach()
# Before glibc 2.34, dn_expand() is in libresolv.
target_link_libraries(manymatch_readers PUBLIC Iconv::Iconv resolv)
