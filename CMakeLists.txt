cmake_minimum_required(VERSION 3.25)
project(raygauge VERSION 0.1.0 LANGUAGES C CXX)

option(RAYGAUGE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(RAYGAUGE_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

include(cmake/Dependencies.cmake)
include(cmake/Modules.cmake)

# A folder includes only from the folders before it.
foreach(folder scene io pack gpu trace render opengl device measure report cli)
    if(EXISTS ${PROJECT_SOURCE_DIR}/src/${folder}/CMakeLists.txt)
        add_subdirectory(src/${folder})
    endif()
endforeach()

if(RAYGAUGE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
