raygauge_add_module(opengl raygauge_pack PkgConfig::epoxy ${CMAKE_DL_LIBS})
raygauge_precompile(raygauge_opengl)
target_compile_definitions(raygauge_opengl PUBLIC RAYGAUGE_OPENGL PRIVATE EGL_NO_X11)

set(shaders ${PROJECT_SOURCE_DIR}/shaders)
file(GLOB_RECURSE shaderFiles CONFIGURE_DEPENDS ${shaders}/*)

function(embed_glsl name source)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/glsl/${name}.inc)
    list(TRANSFORM ARGN PREPEND -D)
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DGLSLC=${Vulkan_GLSLC_EXECUTABLE} -DFOLDER=${shaders} -DSOURCE=${source}
                "-DMACROS=${ARGN}" -DOUTPUT=${output} -P ${PROJECT_SOURCE_DIR}/cmake/EmbedGlsl.cmake
        DEPENDS ${shaderFiles} ${PROJECT_SOURCE_DIR}/cmake/EmbedGlsl.cmake
        COMMENT "Preprocessing shader ${name}"
        VERBATIM)
    target_sources(raygauge_opengl PRIVATE ${output})
    set_property(DIRECTORY APPEND_STRING PROPERTY entries "    {\"${name}\",\n#include \"glsl/${name}.inc\"\n    },\n")
endfunction()

include(${PROJECT_SOURCE_DIR}/cmake/ForwardShaders.cmake)
raygauge_forward_shaders(embed_glsl)
embed_glsl(shadow.vert opengl/shadow.vert)
embed_glsl(alpha-shadow.vert opengl/shadow.vert ALPHA_TEST)
embed_glsl(alpha-shadow.frag opengl/shadow.frag)
embed_glsl(accumulate.comp opengl/accumulate.comp)
embed_glsl(deform.comp opengl/deform.comp)

get_property(entries DIRECTORY PROPERTY entries)
file(CONFIGURE OUTPUT shader_table.cpp CONTENT [[
#include "opengl/embedded_shaders.hpp"
static constexpr raygauge::opengl::ShaderText table[] = {
@entries@};
std::span<const raygauge::opengl::ShaderText> raygauge::opengl::embeddedShaders() { return table; }
]] @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/shader_table.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(raygauge_opengl PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shader_table.cpp)
