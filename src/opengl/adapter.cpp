#include "opengl/adapter.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "opengl/context.hpp"
#include "shaders/opengl/units.h"

namespace raygauge::opengl {
namespace {

// libepoxy ends the process if it misses a library, so look first.
void requireLibraries() {
    if (!epoxy_has_egl()) throw UnsupportedError("this machine has no libEGL");
    if (dlopen("libOpenGL.so.0", RTLD_LAZY) == nullptr && dlopen("libGL.so.1", RTLD_LAZY) == nullptr) {
        throw UnsupportedError("this machine has no libOpenGL");
    }
}

// These belong to no display, which is where libepoxy would look for them.
template <typename Function>
Function clientFunction(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

std::vector<EGLDisplay> deviceDisplays() {
    if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) return {};
    const auto queryDevices = clientFunction<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    const auto getDisplay = clientFunction<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
    std::array<EGLDeviceEXT, 64> devices{};
    EGLint count = 0;
    queryDevices(devices.size(), devices.data(), &count);

    std::vector<EGLDisplay> displays;
    for (EGLDeviceEXT device : std::span(devices).first(count))
        displays.push_back(getDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
    return displays;
}

void requireFeatures(const Adapter& adapter) {
    for (const char* extension : {"GL_ARB_shader_draw_parameters", "GL_ARB_shader_viewport_layer_array"}) {
        if (!epoxy_has_gl_extension(extension))
            throw UnsupportedError(fmt::format("{} lacks {}", adapter.name, extension));
    }
    for (const GLenum limit : {GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS, GL_MAX_FRAGMENT_SHADER_STORAGE_BLOCKS}) {
        if (integer(limit) < shader::storageCount) {
            throw UnsupportedError(fmt::format("{} has too few storage buffers under OpenGL", adapter.name));
        }
    }
}

Adapter describe(EGLDisplay display, const DeviceInfo& vulkan, std::span<const uint8_t> vulkanUuid) {
    const Context context(display, {});
    Adapter adapter{.display = display, .name = reinterpret_cast<const char*>(glGetString(GL_RENDERER))};
    adapter.software = adapter.name.starts_with("llvmpipe");
    requireFeatures(adapter);

    std::array<GLubyte, GL_UUID_SIZE_EXT> uuid{};
    if (epoxy_has_gl_extension("GL_EXT_memory_object")) glGetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, 0, uuid.data());
    adapter.sameAsVulkan = vulkan.software ? adapter.software : std::ranges::equal(uuid, vulkanUuid);
    return adapter;
}

}  // namespace

Adapter findAdapter(const DeviceInfo& vulkan, std::span<const uint8_t> vulkanUuid) {
    requireLibraries();
    std::optional<Adapter> best;
    std::string reason = "EGL finds no device";
    for (EGLDisplay display : deviceDisplays()) {
        try {
            Adapter adapter = describe(display, vulkan, vulkanUuid);
            if (adapter.sameAsVulkan) return adapter;
            if (!best || best->software) best = std::move(adapter);
        } catch (const UnsupportedError& error) {
            reason = error.what();
        }
    }
    if (!best) throw UnsupportedError(reason);
    return *best;
}

}  // namespace raygauge::opengl
