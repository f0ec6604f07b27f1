raygauge_add_test_program(soft raygauge_device raygauge_measure)
set_source_files_properties(samplers_test.cpp PROPERTIES COMPILE_OPTIONS -O1) # it draws millions of samples

# One process, since its tests share a device and a pipeline.
add_test(NAME Soft COMMAND test_soft)
