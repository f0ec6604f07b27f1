cmake_minimum_required(VERSION 3.25)
project(raygauge VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "Frame time and image error of ray-traced and raster techniques")

option(RAYGAUGE_PROGRAM "Build the raygauge program" ${PROJECT_IS_TOP_LEVEL})
option(RAYGAUGE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(RAYGAUGE_INSTALL "Add the rules that install and package Raygauge" ${PROJECT_IS_TOP_LEVEL})
option(RAYGAUGE_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

include(cmake/Dependencies.cmake)
include(cmake/Modules.cmake)

# A folder includes only from the folders before it.
set(modules base os options scene io pack prepare gpu trace render opengl device timing measure report)
if(NOT RAYGAUGE_OPENGL)
    list(REMOVE_ITEM modules opengl)
endif()
foreach(module ${modules})
    add_subdirectory(src/${module})
endforeach()

add_library(raygauge_library INTERFACE)
add_library(raygauge::raygauge ALIAS raygauge_library)
set_target_properties(raygauge_library PROPERTIES EXPORT_NAME raygauge)
target_link_libraries(raygauge_library INTERFACE raygauge_device raygauge_report)
target_compile_features(raygauge_library INTERFACE cxx_std_20)

if(RAYGAUGE_PROGRAM)
    add_subdirectory(src/viewer)
    add_subdirectory(src/cli)
endif()

if(RAYGAUGE_INSTALL)
    include(cmake/Install.cmake)
    include(cmake/Packages.cmake)
endif()

if(RAYGAUGE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
