aft_tests(geometry aft_geometry)
