pkg_check_modules(window IMPORTED_TARGET sdl2 imgui)
option(RAYGAUGE_VIEWER "Build `raygauge view`, which needs SDL2 and Dear ImGui" ${window_FOUND})
if(NOT RAYGAUGE_VIEWER)
    return()
elseif(NOT window_FOUND)
    message(FATAL_ERROR "The viewer needs SDL2 and Dear ImGui. Install them, or set RAYGAUGE_VIEWER to OFF.")
endif()

raygauge_add_module(viewer raygauge_device raygauge_measure)
raygauge_precompile(raygauge_viewer)
target_link_libraries(raygauge_viewer PRIVATE PkgConfig::window Vulkan::Vulkan)
target_include_directories(raygauge_viewer PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(raygauge_viewer PRIVATE -O0) # it compiles in half the time, and only two files loop over pixels
set_source_files_properties(display.cpp refinement.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -O2)

find_file(RAYGAUGE_VIEWER_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu TTF)
set_source_files_properties(window.cpp PROPERTIES COMPILE_DEFINITIONS RAYGAUGE_FONT="${RAYGAUGE_VIEWER_FONT}")

foreach(name picture.frag widgets.vert widgets.frag)
    raygauge_compile_shader(${name} viewer/${name})
    target_sources(raygauge_viewer PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/spirv/${name}.inc)
endforeach()
