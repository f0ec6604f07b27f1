raygauge_add_module(remote raygauge_wire raygauge_device)
target_compile_options(raygauge_remote PRIVATE -O1) # it compiles in half the time, and mostly waits
set_source_files_properties(runners.cpp PROPERTIES COMPILE_DEFINITIONS RAYGAUGE_PLATFORM="${platform}")
