# One archive of everything, and two Debian packages, so that the program alone pulls in no headers.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_VENDOR "the Raygauge authors")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_FILE_NAME raygauge-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_RELEASE 1)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME raygauge)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The program, with its shaders and its manual.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/PackageTools.cmake)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd, libegl1, fonts-dejavu-core")

set(CPACK_DEBIAN_DEV_PACKAGE_NAME libraygauge-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_DESCRIPTION "The static library, its headers and its CMake package.")
set(linked pkg-config libvulkan-dev libembree-dev libdraco-dev libmeshoptimizer-dev libstb-dev libwebp-dev
           libtinyexr-dev libglm-dev nlohmann-json3-dev libfmt-dev libepoxy-dev libzstd-dev libpng-dev)
list(JOIN linked ", " CPACK_DEBIAN_DEV_PACKAGE_DEPENDS)

include(CPack)
