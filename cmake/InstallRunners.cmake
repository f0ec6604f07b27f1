# Run on installing. Adds the runners of the other platforms that RAYGAUGE_RUNNERS lists, from their presets' folders.
foreach(platform $ENV{RAYGAUGE_RUNNERS})
    if(NOT platform STREQUAL ownPlatform)
        file(INSTALL ${buildFolders}/runner-${platform}/raygauge-runner DESTINATION ${CMAKE_INSTALL_PREFIX}/libexec/raygauge
             RENAME runner-${platform} TYPE PROGRAM)
    endif()
endforeach()
