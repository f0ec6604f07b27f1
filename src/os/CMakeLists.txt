raygauge_add_module(os raygauge_base ${CMAKE_DL_LIBS})
