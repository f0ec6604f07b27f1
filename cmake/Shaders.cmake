find_program(RAYGAUGE_SPIRV_OPT spirv-opt REQUIRED)

# Compiles a shader under shaders/ to SPIR-V, to be embedded as `name`. Further arguments are macros to define.
# INLINED inlines all its functions. NVIDIA's compiler can make code that is half as slow again when left to do that.
function(raygauge_compile_shader name source)
    cmake_parse_arguments(PARSE_ARGV 2 shader INLINED "" "")
    set(binary ${CMAKE_CURRENT_BINARY_DIR}/spirv/${name}.spv)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/spirv/${name}.inc)
    list(TRANSFORM shader_UNPARSED_ARGUMENTS PREPEND -D OUTPUT_VARIABLE macros)
    # Vulkan 1.1 takes SPIR-V 1.3. The ray tracing extensions bring 1.4 with them, and need it.
    if(source MATCHES "\\.r[a-z]+$" OR "TRACER_QUERY" IN_LIST shader_UNPARSED_ARGUMENTS)
        set(spirv spv1.4)
        set(environment vulkan1.1spv1.4)
    else()
        set(spirv spv1.3)
        set(environment vulkan1.1)
    endif()
    if(shader_INLINED)
        set(inline COMMAND ${RAYGAUGE_SPIRV_OPT} --target-env=${environment} --eliminate-dead-branches --merge-return
                   --inline-entry-points-exhaustive --eliminate-dead-functions -o ${binary} ${binary})
    endif()
    add_custom_command(
        OUTPUT ${output}
        COMMAND Vulkan::glslc --target-env=vulkan1.1 --target-spv=${spirv} -Werror ${macros}
                -I ${PROJECT_SOURCE_DIR}/shaders -MD -MF ${output}.d -MT ${output} -o ${binary}
                ${PROJECT_SOURCE_DIR}/shaders/${source}
        ${inline}
        COMMAND ${CMAKE_COMMAND} -DBINARY=${binary} -DOUTPUT=${output} -P ${PROJECT_SOURCE_DIR}/cmake/EmbedSpirv.cmake
        DEPENDS ${PROJECT_SOURCE_DIR}/shaders/${source}
        DEPFILE ${output}.d
        COMMENT "Compiling shader ${name}"
        VERBATIM)
    set_property(DIRECTORY APPEND PROPERTY RAYGAUGE_SHADERS ${name})
endfunction()

# Adds to `target` the table of the shaders compiled in this folder, which render/embedded_shaders.hpp declares.
function(raygauge_embed_shaders target)
    get_property(names DIRECTORY PROPERTY RAYGAUGE_SHADERS)
    foreach(name ${names})
        string(MAKE_C_IDENTIFIER ${name} array)
        string(APPEND arrays "static const uint32_t ${array}[] = {\n#include \"spirv/${name}.inc\"\n};\n")
        string(APPEND entries "    {\"${name}\", ${array}},\n")
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/spirv/${name}.inc)
    endforeach()
    file(CONFIGURE OUTPUT shader_table.cpp CONTENT [[
#include "render/embedded_shaders.hpp"
@arrays@
static const raygauge::gpu::Shader table[] = {
@entries@};
std::span<const raygauge::gpu::Shader> raygauge::embeddedShaders() { return table; }
]] @ONLY)
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/shader_table.cpp PROPERTIES
                                SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shader_table.cpp)
endfunction()
