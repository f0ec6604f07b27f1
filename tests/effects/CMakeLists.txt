raygauge_add_test_program(effects raygauge_device raygauge_measure panel_world)

# Few processes, since the tests in one share a device, pipelines and references.
add_test(NAME Effects.Sampled COMMAND test_effects --gtest_filter=Court.*)
add_test(NAME Effects.others COMMAND test_effects --gtest_filter=-Court.*)
