raygauge_add_module(scene raygauge_base)
raygauge_precompile(raygauge_scene <raygauge/view.hpp>)
