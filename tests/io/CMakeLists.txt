raygauge_add_tests(io gltf_file PkgConfig::stb)
