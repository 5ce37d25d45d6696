# Defines manymatch::manymatch, the shared library, and manymatch::static.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/manymatch-targets.cmake)
