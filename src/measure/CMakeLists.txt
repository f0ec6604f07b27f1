raygauge_add_module(measure raygauge_scene)
if(TARGET raygauge_pack)
    target_link_libraries(raygauge_measure PUBLIC raygauge_pack)
endif()
set_source_files_properties(bench.cpp PROPERTIES COMPILE_DEFINITIONS RAYGAUGE_VERSION="${PROJECT_VERSION}")
set_source_files_properties(flip.cpp PROPERTIES COMPILE_OPTIONS -O3) # vectorizes the filters
