raygauge_add_module(pack raygauge_scene raygauge_options meshoptimizer::meshoptimizer)
raygauge_precompile(raygauge_pack <raygauge/renderer.hpp>)
