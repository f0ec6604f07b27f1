find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(embree REQUIRED)
find_package(Vulkan 1.3 REQUIRED COMPONENTS glslc)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

# Debian 12 lacks these two in a usable version; the set-up script unpacks them under .deps.
set(unpackedHeaders ${PROJECT_SOURCE_DIR}/.deps/trixie/usr/include)
find_path(RAYGAUGE_VMA_INCLUDE_DIR vk_mem_alloc.h HINTS ${unpackedHeaders} REQUIRED)
find_path(RAYGAUGE_TINYGLTF_INCLUDE_DIR tiny_gltf.h HINTS ${unpackedHeaders} REQUIRED)
