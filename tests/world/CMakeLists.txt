pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

# Shared with the tests of the command.
add_library(scratch STATIC support/scratch.c)
target_include_directories(scratch PUBLIC support ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(scratch PUBLIC PkgConfig::CMOCKA m)

aft_tests(world aft_world scratch PkgConfig::JANSSON PkgConfig::ZSTD)

# The manual's C example, built as a user would build it: on the shared library alone.
set(manual ${PROJECT_SOURCE_DIR}/docs/outputs.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} text)
string(REGEX MATCH "```c\n([^`]*)```" block "${text}")
file(CONFIGURE OUTPUT manual_example.c CONTENT "@CMAKE_MATCH_1@" @ONLY)
add_executable(manual_example ${CMAKE_CURRENT_BINARY_DIR}/manual_example.c)
target_link_libraries(manual_example PRIVATE aftershock_shared)
