#pragma once

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include <cstdint>
#include <glm/vec2.hpp>
#include <span>

#include "raygauge/error.hpp"

namespace raygauge::opengl {

/// An OpenGL 4.5 context without a surface, in Vulkan's conventions: depth from 0 to 1, and clip y = -1 in the first
/// row. It shares nothing, so every object goes when it does, and none needs an owner.
class Context {
public:
    /// Starts out current. With `debug`, the driver checks more and sends its errors there.
    Context(EGLDisplay display, Warn debug);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    /// Costs nothing when it already is.
    void makeCurrent() const;
    /// Lets another thread take it.
    void release() const;
    /// Throws DeviceError if any call has failed. It stalls a threaded driver, so keep it out of timed frames.
    static void check();

    [[nodiscard]] GLuint createBuffer(size_t bytes, const void* contents);

    template <typename Items>
    [[nodiscard]] GLuint createBuffer(const Items& items) {
        return createBuffer(std::span(items).size_bytes(), std::span(items).data());
    }

    /// Replaces a buffer with an empty one of another size.
    void resizeBuffer(GLuint& buffer, size_t bytes);

    /// `target` is GL_TEXTURE_2D or GL_TEXTURE_CUBE_MAP. Edges are clamped, and filtering is linear.
    [[nodiscard]] GLuint createTexture(GLenum target, GLenum format, glm::uvec2 size, uint32_t levels = 1);

    /// The size of all buffers and textures, without the driver's padding, which OpenGL does not tell.
    [[nodiscard]] uint64_t allocatedBytes() const { return allocatedBytes_; }

private:
    EGLDisplay display_;
    EGLContext context_ = EGL_NO_CONTEXT;
    Warn debug_;
    uint64_t allocatedBytes_ = 0;
};

[[nodiscard]] GLint integer(GLenum name);

[[nodiscard]] uint64_t imageBytes(GLenum format, glm::uvec2 size);

/// Either attachment may be 0. A cube map is attached with all its faces as layers.
[[nodiscard]] GLuint createFramebuffer(GLuint color, GLuint depth);

/// Copies items to the buffer, from the position of item `first` on.
template <typename Items>
void upload(GLuint buffer, const Items& items, size_t first = 0) {
    const std::span view(items);
    if (!view.empty()) glNamedBufferSubData(buffer, first * sizeof(view[0]), view.size_bytes(), view.data());
}

/// OpenGL takes an offset into a bound buffer as a pointer.
[[nodiscard]] inline const void* bufferOffset(size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace raygauge::opengl
