# src/device is compiled again here, this time without OpenGL.
file(GLOB sources CONFIGURE_DEPENDS *.cpp ../device/*.cpp)
add_executable(raygauge-runner ${sources})
raygauge_configure(raygauge-runner)
set_target_properties(raygauge-runner PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(fmt.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(raygauge-runner PRIVATE -O1) # it compiles in half the time, and the work is in the libraries
target_link_libraries(raygauge-runner PRIVATE raygauge_render raygauge_timing raygauge_wire)

# It is copied to machines that have nothing installed for it, so it carries the C++ library, and no symbols.
if(WIN32)
    set(carried -static)
else()
    set(carried -static-libstdc++ $<$<CXX_COMPILER_ID:GNU>:-static-libgcc>)
endif()
target_link_options(raygauge-runner PRIVATE ${carried} LINKER:--as-needed,--gc-sections $<$<CONFIG:Release>:-s>)
