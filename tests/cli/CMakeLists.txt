if(NOT TARGET raygauge OR CMAKE_CROSSCOMPILING)
    return()
endif()

# The system's Python comes first, since that is the one that has the distribution's pytest and Selenium.
find_program(RAYGAUGE_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file ${files})
    cmake_path(GET file STEM stem)
    string(REPLACE test_ Cli. name ${stem})
    add_test(NAME ${name} COMMAND ${RAYGAUGE_PYTHON} -B -m pytest -q -rs -p no:cacheprovider ${file})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT
                         "RAYGAUGE=$<TARGET_FILE:raygauge>;RAYGAUGE_VIEWER=$<BOOL:${RAYGAUGE_VIEWER}>")
endforeach()
