# What the library links to. It is static, so the installed package finds these again through this file.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(embree REQUIRED)
find_package(tinyexr REQUIRED)
find_package(PNG REQUIRED)
find_package(Vulkan 1.3 REQUIRED)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)

# Debian 13's draco.pc has relative paths, and Debian 12's CMake package absolute ones, which defeat a cross build.
if(NOT TARGET draco::draco)
    find_path(RAYGAUGE_DRACO_INCLUDE_DIR draco/compression/decode.h REQUIRED)
    find_library(RAYGAUGE_DRACO_LIBRARY draco REQUIRED)
    add_library(draco::draco INTERFACE IMPORTED)
    target_include_directories(draco::draco INTERFACE ${RAYGAUGE_DRACO_INCLUDE_DIR})
    target_link_libraries(draco::draco INTERFACE ${RAYGAUGE_DRACO_LIBRARY})
endif()

if(RAYGAUGE_OPENGL)
    pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy) # it loads EGL and OpenGL only once they are used
endif()

if(RAYGAUGE_KTX2)
    pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
endif()

if(NOT VCPKG_TOOLCHAIN)
    pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
elseif(NOT TARGET PkgConfig::stb)
    # vcpkg's stb is headers alone, which one source includes; its tinyexr has another name than Debian's.
    find_package(Stb REQUIRED)
    add_library(PkgConfig::stb INTERFACE IMPORTED)
    target_include_directories(PkgConfig::stb INTERFACE ${Stb_INCLUDE_DIR})
    target_compile_definitions(PkgConfig::stb INTERFACE STB_IMAGE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION)
    add_library(tinyexr::tinyexr ALIAS unofficial::tinyexr::tinyexr)
endif()
