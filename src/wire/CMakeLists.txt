raygauge_add_module(wire raygauge_os)
target_compile_options(raygauge_wire PRIVATE $<$<CONFIG:Release>:-O1>) # it compiles in half the time, and mostly copies memory

# A runner must draw as this program would, so the two compare a digest of all the sources that they share.
set(shared include/raygauge shaders/sampling src/runner)
foreach(module ${runnerModules} device)
    list(APPEND shared src/${module})
endforeach()
list(TRANSFORM shared PREPEND ${PROJECT_SOURCE_DIR}/)
list(TRANSFORM shared APPEND /*)
file(GLOB_RECURSE shared CONFIGURE_DEPENDS ${shared} ${PROJECT_SOURCE_DIR}/shaders/*.h)
list(FILTER shared INCLUDE REGEX "/[^./][^/]*[.][a-z]+$") # not an editor's backups

set(greeting ${CMAKE_CURRENT_BINARY_DIR}/greeting.cpp)
file(CONFIGURE OUTPUT shared_sources.txt CONTENT "${shared}")
add_custom_command(
    OUTPUT ${greeting}
    COMMAND ${CMAKE_COMMAND} -DLIST=shared_sources.txt -DVERSION=${PROJECT_VERSION} -DOUTPUT=${greeting}
            -P ${PROJECT_SOURCE_DIR}/cmake/Greeting.cmake
    DEPENDS ${shared} ${CMAKE_CURRENT_BINARY_DIR}/shared_sources.txt
    COMMENT "Taking a digest of the runner's sources"
    VERBATIM)
set_source_files_properties(${greeting} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(raygauge_wire PRIVATE ${greeting})
