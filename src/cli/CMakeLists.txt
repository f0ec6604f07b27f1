find_package(CLI11 REQUIRED)
find_path(RAYGAUGE_TOML_INCLUDE_DIR toml++/toml.h REQUIRED) # as headers only, so the program needs no library for it

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(NOT RAYGAUGE_VIEWER)
    list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/viewer/document.cpp)
endif()
add_executable(raygauge ${sources})
raygauge_configure(raygauge)
raygauge_precompile(raygauge)
set_target_properties(raygauge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(raygauge SYSTEM PRIVATE ${RAYGAUGE_TOML_INCLUDE_DIR})
target_link_libraries(raygauge PRIVATE raygauge::raygauge raygauge_remote CLI11::CLI11)
# The work is in the libraries. But they too get this target's copies of std::string's functions, so -O0 would slow them.
target_compile_options(raygauge PRIVATE -O1)
set_source_files_properties(parser.cpp PROPERTIES COMPILE_DEFINITIONS RAYGAUGE_VERSION="${PROJECT_VERSION}")

if(RAYGAUGE_VIEWER)
    target_link_libraries(raygauge PRIVATE raygauge_viewer)
    set_source_files_properties(commands/view.cpp PROPERTIES COMPILE_DEFINITIONS RAYGAUGE_VIEWER)
endif()
