raygauge_add_test_program(render raygauge_device panel_world)

# Few processes, since the tests in one share a device.
add_test(NAME Render.Combinations COMMAND test_render --gtest_filter=Combination.*)
add_test(NAME Render.others COMMAND test_render --gtest_filter=-Combination.*)
