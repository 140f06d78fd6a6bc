pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
aft_tests(motion aft_motion PkgConfig::JANSSON)

target_sources(motion_command PRIVATE ${PROJECT_SOURCE_DIR}/cli/motion_command.c)
target_include_directories(motion_command PRIVATE ${PROJECT_SOURCE_DIR}/cli)
set_tests_properties(motion_real_records PROPERTIES SKIP_RETURN_CODE 77)
