raygauge_add_tests(io raygauge_io)
