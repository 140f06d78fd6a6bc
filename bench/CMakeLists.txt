enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

# Jolt's definitions set the layout of its classes. The package was built as "Distribution", but
# its CMake file would turn on the profiler and the debug renderer in our "Release".
find_package(Jolt CONFIG REQUIRED)
get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
list(FILTER jolt_definitions EXCLUDE REGEX "JPH_PROFILE_ENABLED|JPH_DEBUG_RENDERER")
set_target_properties(Jolt::Jolt PROPERTIES
  INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions};NDEBUG")

# A library of its own keeps Jolt's instruction-set flags away from all else that is timed.
add_library(bench_jolt STATIC engine_jolt.cpp)
target_link_libraries(bench_jolt PRIVATE Jolt::Jolt aft_geometry)
target_compile_options(bench_jolt PRIVATE -fno-rtti)

pkg_check_modules(BULLET REQUIRED IMPORTED_TARGET bullet)
add_library(bench_bullet STATIC engine_bullet.cpp)
target_link_libraries(bench_bullet PRIVATE PkgConfig::BULLET aft_geometry)

file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*.c)
add_executable(aftershock_bench ${sources})
target_link_libraries(aftershock_bench PRIVATE aft_world bench_bullet bench_jolt)
