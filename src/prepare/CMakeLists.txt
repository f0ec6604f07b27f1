raygauge_add_module(prepare raygauge_pack meshoptimizer::meshoptimizer embree)
target_compile_definitions(raygauge_prepare PRIVATE RAYGAUGE_EMBREE_HEADER="embree${embree_VERSION_MAJOR}/rtcore.h")
