# Containers, formats and lists, for the command and for Python. The core does not depend on them.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(manymatch_readers STATIC ${sources})
set_target_properties(manymatch_readers PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(records/json_lines.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Of the core's own headers, only those in src/support are for use here.
target_include_directories(manymatch_readers PUBLIC . ../src)
target_link_libraries(manymatch_readers PUBLIC manymatch::static)
include(dependencies.cmake)
