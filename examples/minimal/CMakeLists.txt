cmake_minimum_required(VERSION 3.25)
project(minimal LANGUAGES CXX)

set(RAYGAUGE_GIT_URL "" CACHE STRING "Build Raygauge from this repository, in place of an installed one")
if(RAYGAUGE_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(raygauge GIT_REPOSITORY ${RAYGAUGE_GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(raygauge)
else()
    find_package(raygauge 0.1 REQUIRED)
endif()

add_executable(minimal main.cpp)
target_link_libraries(minimal PRIVATE raygauge::raygauge)
