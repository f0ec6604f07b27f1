# What the library links to. It is static, so the installed package finds these again through this file.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(embree REQUIRED)
find_package(tinyexr REQUIRED)
find_package(Vulkan 1.3 REQUIRED)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)

if(RAYGAUGE_OPENGL)
    pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy) # it loads EGL and OpenGL only once they are used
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
