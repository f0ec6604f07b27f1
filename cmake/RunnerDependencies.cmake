# The runner takes only headers from other projects, and those are the same for every platform. So a cross build uses
# this machine's. They are linked into a folder of their own, since the rest of /usr/include is not for the target.
find_package(Threads REQUIRED)

set(headerFolder ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headerFolder})
foreach(header glm/glm.hpp fmt/core.h vulkan/vulkan_raii.hpp vk_video/vulkan_video_codecs_common.h vk_mem_alloc.h)
    string(REGEX MATCH "^[^/]+" name ${header})
    string(MAKE_C_IDENTIFIER RAYGAUGE_HEADERS_${name} found)
    find_path(${found} ${header} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED
              PATHS $ENV{VULKAN_SDK}/include ${PROJECT_SOURCE_DIR}/.deps/trixie/usr/include /usr/include
                    /usr/local/include /opt/homebrew/include
              PATH_SUFFIXES vma)
    file(CREATE_LINK ${${found}}/${name} ${headerFolder}/${name} SYMBOLIC)
endforeach()
set(RAYGAUGE_VMA_INCLUDE_DIR ${headerFolder})

foreach(library glm::glm fmt::fmt Vulkan::Headers)
    add_library(${library} INTERFACE IMPORTED)
    target_include_directories(${library} INTERFACE ${headerFolder})
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
