raygauge_add_module(io raygauge_scene)
raygauge_precompile(raygauge_io <nlohmann/json.hpp>)
target_include_directories(raygauge_io SYSTEM PRIVATE ${RAYGAUGE_TINYGLTF_INCLUDE_DIR})
target_link_libraries(raygauge_io PRIVATE
    meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json tinyexr::tinyexr
    draco::draco PkgConfig::stb PkgConfig::webp PNG::PNG)
set_source_files_properties(gltf/tinygltf.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

target_compile_definitions(raygauge_io PRIVATE RAYGAUGE_KTX2=${RAYGAUGE_KTX2})
if(RAYGAUGE_KTX2)
    target_include_directories(raygauge_io SYSTEM PRIVATE ${RAYGAUGE_BASISU_DIR})
    target_link_libraries(raygauge_io PRIVATE PkgConfig::zstd)
    # The transcoder breaks the aliasing rules, and asserts on damaged data that it goes on to refuse.
    set_source_files_properties(ktx2/basisu.cpp ktx2/transcoder.cpp PROPERTIES
                                SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "-O1;-fno-strict-aliasing" COMPILE_DEFINITIONS NDEBUG)
endif()
