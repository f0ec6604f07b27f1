function(raygauge_configure target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${RAYGAUGE_WARNINGS_AS_ERRORS})
endfunction()

# The library raygauge_<name>, from every source under the calling folder.
function(raygauge_add_module name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(raygauge_${name} STATIC ${sources})
    raygauge_configure(raygauge_${name})
    target_include_directories(raygauge_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_link_libraries(raygauge_${name} PUBLIC ${ARGN})
endfunction()

# The program test_<name>, from every source under the calling folder.
function(raygauge_add_test_program name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_executable(test_${name} ${sources})
    raygauge_configure(test_${name})
    target_compile_options(test_${name} PRIVATE -O0) # they compile three times faster, and the work is in the library
    target_compile_definitions(test_${name} PRIVATE RAYGAUGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(test_${name} PRIVATE GTest::gtest_main GTest::gmock ${ARGN})
endfunction()

# The same, with each of its tests run by ctest as a process of its own.
function(raygauge_add_tests name)
    raygauge_add_test_program(${name} ${ARGN})
    gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# Parsing headers takes most of a small file's time, so these and the common ones are parsed once for the target.
# None may be the project's own: ccache reuses the result in another checkout, and GCC then fails to recognize a
# `#pragma once` file whose date differs. A file with optimization flags of its own must set SKIP_PRECOMPILE_HEADERS.
function(raygauge_precompile target)
    target_precompile_headers(${target} PRIVATE <algorithm> <filesystem> <functional> <map> <memory> <numbers> <optional>
                              <span> <variant> <fmt/core.h> <glm/gtc/quaternion.hpp> <glm/mat3x2.hpp> ${ARGN})
endfunction()
