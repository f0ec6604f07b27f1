raygauge_add_module(measure raygauge_io raygauge_prepare raygauge_timing embree)
raygauge_precompile(raygauge_measure)
set_source_files_properties(lights/ray_caster.cpp PROPERTIES COMPILE_DEFINITIONS
                            RAYGAUGE_EMBREE_HEADER="embree${embree_VERSION_MAJOR}/rtcore.h")
set_source_files_properties(bench.cpp reference_cache.cpp PROPERTIES
                            COMPILE_DEFINITIONS RAYGAUGE_VERSION="${PROJECT_VERSION}")
set_source_files_properties(flip.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -O3) # vectorizes the filters
