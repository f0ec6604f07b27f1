raygauge_add_test_program(cubemap raygauge_device raygauge_io raygauge_measure)

# One process, since the tests share a device.
add_test(NAME CubeMaps COMMAND test_cubemap)
