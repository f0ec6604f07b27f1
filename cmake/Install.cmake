include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

if(RAYGAUGE_PROGRAM)
    install(TARGETS raygauge COMPONENT program)
    install(PROGRAMS $<TARGET_FILE:raygauge-runner> DESTINATION libexec/raygauge RENAME runner-${platform}
            COMPONENT program OPTIONAL) # ./run.sh builds it only for --on
    install(CODE "set(ownPlatform ${platform})\nset(buildFolders \"${PROJECT_BINARY_DIR}/..\")" COMPONENT program)
    install(SCRIPT cmake/InstallRunners.cmake COMPONENT program)
    install(FILES README.md LICENSE TYPE DOC COMPONENT program)
    install(DIRECTORY docs TYPE DOC COMPONENT program)
endif()

foreach(module ${modules})
    set_target_properties(raygauge_${module} PROPERTIES EXPORT_NAME ${module})
    install(TARGETS raygauge_${module} EXPORT raygaugeTargets COMPONENT dev
            ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/raygauge)
endforeach()
install(TARGETS raygauge_library EXPORT raygaugeTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/raygauge TYPE INCLUDE COMPONENT dev)

set(packageFolder ${CMAKE_INSTALL_LIBDIR}/cmake/raygauge)
configure_file(cmake/raygaugeConfig.cmake.in raygaugeConfig.cmake @ONLY)
# What compiled against an earlier version compiles against this one.
write_basic_package_version_file(raygaugeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT raygaugeTargets NAMESPACE raygauge:: DESTINATION ${packageFolder} COMPONENT dev)
install(FILES cmake/Libraries.cmake ${PROJECT_BINARY_DIR}/raygaugeConfig.cmake
              ${PROJECT_BINARY_DIR}/raygaugeConfigVersion.cmake
        DESTINATION ${packageFolder} COMPONENT dev)
