find_package(PkgConfig REQUIRED)
pkg_check_modules(optionalEpoxy QUIET epoxy)
option(RAYGAUGE_OPENGL "Build cubemap-opengl, which needs libepoxy" ${optionalEpoxy_FOUND})

# KTX2 textures need the sources of Basis Universal's transcoder, which the set-up script unpacks under .deps.
find_path(RAYGAUGE_BASISU_DIR basisu_transcoder.cpp HINTS ${PROJECT_SOURCE_DIR}/.deps/basisu/transcoder
          NO_CMAKE_FIND_ROOT_PATH)
pkg_check_modules(optionalZstd QUIET libzstd)
if(RAYGAUGE_BASISU_DIR AND optionalZstd_FOUND)
    set(RAYGAUGE_KTX2 1)
else()
    set(RAYGAUGE_KTX2 0)
    message(STATUS "KTX2 textures are left out: they need libzstd, and the transcoder in RAYGAUGE_BASISU_DIR")
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake)

# The rest is needed only to build.
find_package(Vulkan 1.3 REQUIRED COMPONENTS glslc)

# Debian 12 lacks these two in a usable version; the set-up script unpacks them under .deps.
set(unpackedHeaders ${PROJECT_SOURCE_DIR}/.deps/trixie/usr/include)
find_path(RAYGAUGE_VMA_INCLUDE_DIR vk_mem_alloc.h HINTS ${unpackedHeaders} REQUIRED)
find_path(RAYGAUGE_TINYGLTF_INCLUDE_DIR tiny_gltf.h HINTS ${unpackedHeaders} REQUIRED)
