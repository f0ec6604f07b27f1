raygauge_add_test_program(render raygauge_device panel_world)

# One process, since the tests share a device.
add_test(NAME Render COMMAND test_render)
