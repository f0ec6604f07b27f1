raygauge_add_module(io raygauge_scene)
target_include_directories(raygauge_io SYSTEM PRIVATE ${RAYGAUGE_TINYGLTF_INCLUDE_DIR})
target_link_libraries(raygauge_io PRIVATE
    meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json tinyexr::tinyexr
    draco::draco PkgConfig::stb PkgConfig::webp)
