aft_folder(physics aft_geometry aft_base)

# The kernels are written once, against wide.h, and compiled for each instruction set.
function(aft_kernels name)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/physics/kernels/*.c)
  add_library(aft_kernels_${name} OBJECT ${sources})
  target_include_directories(aft_kernels_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(aft_kernels_${name} PRIVATE AFT_KERNEL_SUFFIX=${name})
  target_compile_options(aft_kernels_${name} PRIVATE ${ARGN})
endfunction()

aft_kernels(portable)
target_sources(aft_physics PRIVATE $<TARGET_OBJECTS:aft_kernels_portable>)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  aft_kernels(avx2 -mavx2 -mfma -DAFT_WIDTH=8)
  aft_kernels(avx512 -mavx512f -mavx512dq -mavx512vl -mfma -DAFT_WIDTH=16)
  target_sources(aft_physics PRIVATE
    $<TARGET_OBJECTS:aft_kernels_avx2> $<TARGET_OBJECTS:aft_kernels_avx512>)
endif()
