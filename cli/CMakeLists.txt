pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*.c)
add_executable(aftershock ${sources})
set_target_properties(aftershock PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Linked statically, but shown only the public headers.
target_include_directories(aftershock PRIVATE ${PROJECT_SOURCE_DIR}/include)
add_library(aftershock_static INTERFACE)
target_link_libraries(aftershock_static INTERFACE $<LINK_ONLY:aft_world>)
target_link_libraries(aftershock PRIVATE aftershock_static PkgConfig::JANSSON)
