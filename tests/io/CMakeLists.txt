raygauge_add_tests(io gltf_file raygauge_prepare PkgConfig::stb)
