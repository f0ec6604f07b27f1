if(RAYGAUGE_INSTALL AND RAYGAUGE_PROGRAM AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME Install.ProgramAndLibraryWorkOutsideTheCheckout
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
endif()

# Never built: it tells clang-tidy how the example and the old client compile.
add_library(example_minimal OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/minimal/main.cpp
            client_of_0.1.0/main.cpp)
raygauge_configure(example_minimal)
set_target_properties(example_minimal PROPERTIES UNITY_BUILD OFF) # each has a main()
target_link_libraries(example_minimal PRIVATE raygauge::raygauge)
