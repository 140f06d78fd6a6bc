aft_tests(base aft_base)
set_tests_properties(base_tasks PROPERTIES LABELS threads)
