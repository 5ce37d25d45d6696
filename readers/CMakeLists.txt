# Containers, formats and lists, for the command and for Python. The core does not depend on them.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(manymatch_readers STATIC ${sources})
set_target_properties(manymatch_readers PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(records/json_lines.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Of the core's own headers, only those in src/support are for use here.
target_include_directories(manymatch_readers PUBLIC . ../src)

# Debian has no static simdjson, so `make` builds one with scripts/build-simdjson.sh.
find_package(simdjson REQUIRED GLOBAL)
find_library(static_simdjson libsimdjson.a)
if(static_simdjson)
  foreach(property IN ITEMS INCLUDE_DIRECTORIES COMPILE_DEFINITIONS)
    set_property(TARGET manymatch_readers APPEND PROPERTY ${property}
      $<TARGET_PROPERTY:simdjson::simdjson,INTERFACE_${property}>)
  endforeach()
  target_link_libraries(manymatch_readers PRIVATE ${static_simdjson})
else()
  target_link_libraries(manymatch_readers PRIVATE simdjson::simdjson)
endif()
target_link_libraries(manymatch_readers PUBLIC manymatch::manymatch)

# Each shared library adds to the start of every run, so a program prefers static ones. ISA-L has
# none. libarchive's brings in only the formats that are used, and needs the rest of this list.
foreach(name IN ITEMS archive nettle z zstd lz4 lzma bz2 idn2 unistring utf8proc isal)
  find_library(${name}_library NAMES lib${name}.a ${name} REQUIRED)
  set(library ${${name}_library})
  # Debian's static builds of these cannot be part of the Python extension.
  if(name MATCHES "bz2|idn2")
    set(library $<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>,${library},${name}>)
  endif()
  target_link_libraries(manymatch_readers INTERFACE ${library})
endforeach()
