cmake_minimum_required(VERSION 3.25)
project(raygauge VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "Frame time and image error of ray-traced and raster techniques")

option(RAYGAUGE_PROGRAM "Build the raygauge program" ${PROJECT_IS_TOP_LEVEL})
option(RAYGAUGE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(RAYGAUGE_INSTALL "Add the rules that install and package Raygauge" ${PROJECT_IS_TOP_LEVEL})
option(RAYGAUGE_RUNNER_ONLY "Build raygauge-runner alone, as for another machine" OFF)
option(RAYGAUGE_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

include(cmake/Modules.cmake)

# The name of this build's platform among the runners, such as linux-arm64.
string(TOLOWER ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} platform)
string(REPLACE aarch64 arm64 platform ${platform})

# The folders that need nothing but a compiler and a few headers.
set(runnerModules base os options scene pack gpu trace render timing wire)
if(RAYGAUGE_RUNNER_ONLY)
    include(cmake/RunnerDependencies.cmake)
    foreach(module ${runnerModules} runner)
        add_subdirectory(src/${module})
    endforeach()
    return()
endif()

include(cmake/Dependencies.cmake)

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

add_subdirectory(src/wire EXCLUDE_FROM_ALL)
if(RAYGAUGE_PROGRAM)
    foreach(folder runner remote viewer cli)
        add_subdirectory(src/${folder})
    endforeach()
endif()

if(RAYGAUGE_INSTALL)
    include(cmake/Install.cmake)
    include(cmake/Packages.cmake)
endif()

if(RAYGAUGE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
