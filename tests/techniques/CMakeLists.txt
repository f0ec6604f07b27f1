raygauge_add_test_program(techniques raygauge_device gltf_file raygauge_measure panel_world embree)
set_source_files_properties(oracle_test.cpp PROPERTIES
                            COMPILE_DEFINITIONS RAYGAUGE_EMBREE_HEADER="embree${embree_VERSION_MAJOR}/rtcore.h")

# Few processes, since the tests in one share a device, scenes and reference pictures.
add_test(NAME Techniques.Sponza COMMAND test_techniques --gtest_filter=Sponza.*)
add_test(NAME Techniques.Samples COMMAND test_techniques --gtest_filter=Samples.*)
add_test(NAME Techniques.others COMMAND test_techniques --gtest_filter=-*/full_*:*/hybrid_*:*/shadowmap_*:*/cubemap_*)
foreach(method full hybrid shadowmap cubemap)
    add_test(NAME Techniques.${method} COMMAND test_techniques --gtest_filter=*/${method}_*-Sponza.*:Samples.*)
endforeach()
