cmake_minimum_required(VERSION 3.25)
project(client LANGUAGES CXX)

find_package(raygauge 0.1 REQUIRED)
add_executable(client main.cpp)
target_link_libraries(client PRIVATE raygauge::raygauge)
