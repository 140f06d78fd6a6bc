aft_tests(physics aft_building aft_motion)
set_tests_properties(physics_closed_forms physics_house physics_repeatability
  PROPERTIES LABELS long)
set_tests_properties(physics_threads PROPERTIES LABELS threads)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  aft_kernels(emulated -mavx2 -mfma -DAFT_WIDTH=16 -Wno-psabi -fno-sanitize=all
    -include ${CMAKE_CURRENT_SOURCE_DIR}/emulated_intrinsics.h)
  target_sources(physics_repeatability PRIVATE $<TARGET_OBJECTS:aft_kernels_emulated>)
endif()
