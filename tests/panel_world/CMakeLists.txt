add_library(panel_world STATIC panel_world.cpp picture_check.cpp)
raygauge_configure(panel_world)
target_compile_options(panel_world PRIVATE -O1) # the closed forms are worked out for every pixel
target_link_libraries(panel_world PUBLIC raygauge_scene raygauge_options GTest::gtest)
