find_package(embree CONFIG REQUIRED)
aft_folder(sensor aft_base aft_geometry aft_material embree)
target_compile_definitions(aft_sensor PRIVATE AFT_EMBREE_MAJOR=${EMBREE_VERSION_MAJOR})
