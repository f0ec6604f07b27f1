raygauge_add_module(gpu raygauge_base Vulkan::Headers ${CMAKE_DL_LIBS})
target_include_directories(raygauge_gpu SYSTEM PRIVATE ${RAYGAUGE_VMA_INCLUDE_DIR})
target_precompile_headers(raygauge_gpu PRIVATE vulkan.hpp)
set_source_files_properties(vma.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
