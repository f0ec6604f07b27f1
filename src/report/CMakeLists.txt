raygauge_add_module(report raygauge_measure raygauge_io nlohmann_json::nlohmann_json)
raygauge_precompile(raygauge_report)

file(READ page.css pageStyle)
file(READ page.js pageScript)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.css page.js)
configure_file(page_assets.hpp.in page_assets.hpp @ONLY)
target_include_directories(raygauge_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
