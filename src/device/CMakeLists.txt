raygauge_add_module(device raygauge_render $<TARGET_NAME_IF_EXISTS:raygauge_opengl>)
