raygauge_add_module(render raygauge_trace)
target_precompile_headers(raygauge_render REUSE_FROM raygauge_gpu)
if(RAYGAUGE_RUNNER_ONLY)
    return() # a runner is sent its shaders
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Shaders.cmake)

# A technique's choices are specialization constants. Macros are for what SPIR-V fixes: the tracer's extension, the
# stage, and the images that a shader reads and writes.
raygauge_compile_shader(pipeline-shade.rgen vulkan/shade.rgen INLINED)
raygauge_compile_shader(pipeline-split.rgen vulkan/shade.rgen SPLIT INLINED)
raygauge_compile_shader(pipeline-soft.rgen vulkan/soft.rgen INLINED)
foreach(tracer query compute)
    string(TOUPPER TRACER_${tracer} macro)
    raygauge_compile_shader(${tracer}-shade.comp vulkan/shade.comp ${macro} INLINED)
    raygauge_compile_shader(${tracer}-split.comp vulkan/shade.comp ${macro} SPLIT INLINED)
    raygauge_compile_shader(${tracer}-soft.comp vulkan/soft.comp ${macro} INLINED)
    foreach(inputs 0 1 3)
        raygauge_compile_shader(${tracer}-shade-${inputs}.frag vulkan/shade.frag ${macro} TILE_INPUTS=${inputs})
    endforeach()
    raygauge_compile_shader(${tracer}-cutout.frag forward/surface.frag ${macro} CUT_OUT)
    raygauge_compile_shader(${tracer}-blended.frag forward/surface.frag ${macro} BLENDED)
    raygauge_compile_shader(${tracer}-single-source.frag forward/surface.frag ${macro} BLENDED SINGLE_SOURCE)
endforeach()
raygauge_compile_shader(camera-single-source.frag forward/surface.frag BLENDED SINGLE_SOURCE)
raygauge_compile_shader(face-single-source.frag forward/surface.frag CUBE_FACES BLENDED SINGLE_SOURCE)
raygauge_compile_shader(beams.comp first_hit/beams.comp INLINED)
raygauge_compile_shader(camera-coverage.frag forward/coverage.frag)

foreach(name pipeline.rmiss pipeline.rchit pipeline.rahit)
    raygauge_compile_shader(${name} trace/${name})
endforeach()
foreach(name screen.vert accumulate.comp visibility.vert visibility.frag packed.vert packed.frag shadow.vert)
    raygauge_compile_shader(${name} vulkan/${name})
endforeach()
raygauge_compile_shader(deform.comp vulkan/deform.comp)
foreach(name refit.comp split.comp sort_blocks.comp)
    raygauge_compile_shader(${name} bvh/${name})
endforeach()
foreach(source culling/cull.comp culling/write_draws.comp culling/pyramid.comp culling/tile_pyramids.comp
               culling/fit_clusters.comp reflections/prefilter.comp
               signals/gtao.comp signals/screen_reflections.comp signals/compose.comp
               denoise/gather.comp denoise/remember.comp denoise/blur.comp upscale/upscale.comp upscale/upscale.frag)
    cmake_path(GET source FILENAME name)
    raygauge_compile_shader(${name} ${source})
endforeach()
raygauge_compile_shader(layer_pyramids.comp culling/tile_pyramids.comp LAYERS)
foreach(name visibility.vert visibility.frag packed.vert packed.frag shadow.vert shadow.frag)
    raygauge_compile_shader(alpha-${name} vulkan/${name} ALPHA_TEST)
endforeach()

include(${PROJECT_SOURCE_DIR}/cmake/ForwardShaders.cmake)
raygauge_forward_shaders(raygauge_compile_shader)

raygauge_embed_shaders(raygauge_render)
