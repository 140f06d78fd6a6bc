aft_tests(sensor aft_world)
set_tests_properties(sensor_pictures PROPERTIES
  LABELS long
  ENVIRONMENT LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp)
