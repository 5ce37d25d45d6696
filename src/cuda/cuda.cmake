# Adds the CUDA back end to the libraries, or its stand-in. nvcc is called directly, because
# CMake 3.25's CUDA language knows no C++20. The runtime is linked statically and loads the driver
# on first use, so the same program runs on a machine that has none.
set(MANYMATCH_CUDA_ARCHITECTURES "80;90" CACHE STRING "The GPUs to compile for; others use PTX")
set(cuda_folder ${CMAKE_CURRENT_LIST_DIR})
file(GLOB host_sources CONFIGURE_DEPENDS ${cuda_folder}/*.cpp)
list(REMOVE_ITEM host_sources ${cuda_folder}/absent.cpp)
file(GLOB kernels CONFIGURE_DEPENDS ${cuda_folder}/kernels/*.cu)
set(MANYMATCH_CUDA_HOST_SOURCES ${host_sources} CACHE INTERNAL "")
set(MANYMATCH_CUDA_KERNELS ${kernels} CACHE INTERNAL "")

if(MANYMATCH_CUDA)
  find_package(CUDAToolkit 12 QUIET GLOBAL)
endif()
if(NOT MANYMATCH_CUDA OR NOT CUDAToolkit_NVCC_EXECUTABLE OR NOT TARGET CUDA::cudart_static)
  message(STATUS "Building without the CUDA back end")
  target_sources(manymatch_objects PRIVATE ${cuda_folder}/absent.cpp)
  # In an object of its own, so that the emulator can stand in for it.
  set_source_files_properties(${cuda_folder}/absent.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set(MANYMATCH_HAS_CUDA OFF CACHE INTERNAL "")
  return()
endif()
set(MANYMATCH_HAS_CUDA ON CACHE INTERNAL "")
# For the tests and benchmarks, since what find_package() sets stays in this folder.
set(MANYMATCH_CUDA_INCLUDE_DIRS ${CUDAToolkit_INCLUDE_DIRS} CACHE INTERNAL "")

# 1675 is about the pragmas for GCC in headers that the CPU shares.
set(nvcc_flags -diag-suppress=1675
  -std=c++20 -O3 --expt-relaxed-constexpr -Xcompiler=-fPIC,-fvisibility=hidden -Xptxas=--warn-on-spills
  -I${PROJECT_SOURCE_DIR}/src -I${PROJECT_SOURCE_DIR}/include
  -gencode=arch=compute_75,code=compute_75)
# The kernels use nothing newer, and making all from one PTX halves the time.
foreach(architecture IN LISTS MANYMATCH_CUDA_ARCHITECTURES)
  list(APPEND nvcc_flags -gencode=arch=compute_75,code=sm_${architecture})
endforeach()
if(MANYMATCH_TESTS)
  list(APPEND nvcc_flags -Xptxas=--warning-as-error)
endif()

foreach(kernel IN LISTS MANYMATCH_CUDA_KERNELS)
  cmake_path(GET kernel STEM name)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}_kernel.o)
  add_custom_command(OUTPUT ${object} DEPENDS ${kernel} DEPFILE ${object}.d
    COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} ${nvcc_flags} -MD -MF ${object}.d -c ${kernel} -o ${object})
  list(APPEND kernel_objects ${object})
endforeach()
add_custom_target(manymatch_kernels DEPENDS ${kernel_objects})

# One unit, because the headers take longer to compile than these files.
add_library(manymatch_cuda_objects OBJECT ${MANYMATCH_CUDA_HOST_SOURCES})
set_target_properties(manymatch_cuda_objects PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(manymatch_cuda_objects PRIVATE
  ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
target_include_directories(manymatch_cuda_objects SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(manymatch_cuda_objects PRIVATE PkgConfig::utf8proc)
foreach(library manymatch_static manymatch_shared)
  add_dependencies(${library} manymatch_kernels)
  target_sources(${library} PRIVATE ${kernel_objects} $<TARGET_OBJECTS:manymatch_cuda_objects>)
  target_link_libraries(${library} PRIVATE ${CUDA_cudart_static_LIBRARY} ${CMAKE_DL_LIBS} rt)
endforeach()
