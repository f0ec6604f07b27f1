if(TARGET raygauge_viewer)
    raygauge_add_tests(viewer raygauge_viewer)
    target_include_directories(test_viewer SYSTEM PRIVATE ${window_INCLUDE_DIRS})
endif()
