add_library(gltf_file STATIC gltf_file.cpp)
raygauge_configure(gltf_file)
target_link_libraries(gltf_file
    PUBLIC raygauge_io nlohmann_json::nlohmann_json
    PRIVATE meshoptimizer::meshoptimizer draco::draco PkgConfig::webp)
target_compile_definitions(gltf_file INTERFACE RAYGAUGE_KTX2=${RAYGAUGE_KTX2})
