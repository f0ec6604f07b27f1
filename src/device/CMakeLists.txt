raygauge_add_module(device raygauge_render raygauge_io)
if(RAYGAUGE_OPENGL)
    target_link_libraries(raygauge_device PUBLIC raygauge_opengl)
endif()
