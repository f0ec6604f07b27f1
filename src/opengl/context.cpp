#include "opengl/context.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <glm/common.hpp>

namespace raygauge::opengl {
namespace {

void GLAPIENTRY forwardMessage(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/, GLsizei /*length*/,
                               const GLchar* message, const void* warn) {
    if (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR)
        (*static_cast<const Warn*>(warn))(message);
}

}  // namespace

Context::Context(EGLDisplay display, Warn debug) : display_(display), debug_(std::move(debug)) {
    const std::array<EGLint, 9> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                           4,
                                           EGL_CONTEXT_MINOR_VERSION,
                                           5,
                                           EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                           EGL_CONTEXT_OPENGL_DEBUG,
                                           debug_ ? EGL_TRUE : EGL_FALSE,
                                           EGL_NONE};
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) throw UnsupportedError("EGL cannot open the device");
    eglBindAPI(EGL_OPENGL_API);
    context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    if (context_ == EGL_NO_CONTEXT) throw UnsupportedError("EGL offers no OpenGL 4.5");
    if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
        eglDestroyContext(display, context_);
        throw UnsupportedError("EGL cannot run OpenGL here without a window");
    }

    if (debug_) {
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(forwardMessage, &debug_);
    }
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glFrontFace(GL_CW);  // Vulkan measures winding with y down
    glClearDepth(0.0);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDisable(GL_DITHER);
}

Context::~Context() {
    release();
    eglDestroyContext(display_, context_);
}

void Context::makeCurrent() const {
    if (eglGetCurrentContext() == context_) return;
    eglBindAPI(EGL_OPENGL_API);
    if (eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
        throw DeviceError(fmt::format(
            "the OpenGL context is lost, or has unfinished frames in another thread (EGL error {:#x})", eglGetError()));
    }
}

void Context::release() const {
    if (eglGetCurrentContext() == context_) eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

void Context::check() {
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY) throw DeviceError("the GPU ran out of memory under OpenGL");
    if (error != GL_NO_ERROR) throw DeviceError(fmt::format("OpenGL reports error {:#x}", error));
}

GLuint Context::createBuffer(size_t bytes, const void* contents) {
    constexpr size_t smallest = 256;  // a bound buffer must hold one item, even of an empty array
    GLint64 largest = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &largest);
    if (bytes > static_cast<uint64_t>(largest)) {
        throw DeviceError(
            fmt::format("a buffer of {} MiB is needed, and OpenGL here stops at {}", bytes >> 20, largest >> 20));
    }
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, std::max(bytes, smallest), nullptr, GL_DYNAMIC_STORAGE_BIT);
    if (contents != nullptr) glNamedBufferSubData(buffer, 0, bytes, contents);
    allocatedBytes_ += std::max(bytes, smallest);
    return buffer;
}

void Context::resizeBuffer(GLuint& buffer, size_t bytes) {
    GLint64 before = 0;
    glGetNamedBufferParameteri64v(buffer, GL_BUFFER_SIZE, &before);
    allocatedBytes_ -= before;
    glDeleteBuffers(1, &buffer);
    buffer = createBuffer(bytes, nullptr);
}

GLuint Context::createTexture(GLenum target, GLenum format, glm::uvec2 size, uint32_t levels) {
    const bool cube = target == GL_TEXTURE_CUBE_MAP;
    const auto limit = static_cast<uint32_t>(integer(cube ? GL_MAX_CUBE_MAP_TEXTURE_SIZE : GL_MAX_TEXTURE_SIZE));
    if (std::max(size.x, size.y) > limit) {
        throw DeviceError(fmt::format("an image of {}x{} is needed, and OpenGL here stops at {} pixels a side", size.x,
                                      size.y, limit));
    }
    GLuint texture = 0;
    glCreateTextures(target, 1, &texture);
    glTextureStorage2D(texture, levels, format, size.x, size.y);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    for (uint32_t level = 0; level < levels; ++level) {
        allocatedBytes_ += (cube ? 6 : 1) * imageBytes(format, glm::max(size >> level, 1U));
    }
    return texture;
}

GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

uint64_t imageBytes(GLenum format, glm::uvec2 size) {
    if (format == GL_COMPRESSED_RGBA_BPTC_UNORM || format == GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM) {
        return uint64_t{16} * ((size.x + 3) / 4) * ((size.y + 3) / 4);
    }
    const uint64_t texels = uint64_t{size.x} * size.y;
    if (format == GL_RGBA32F) return 16 * texels;
    return (format == GL_RGBA16F ? 8 : 4) * texels;
}

GLuint createFramebuffer(GLuint color, GLuint depth) {
    GLuint framebuffer = 0;
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, color, 0);
    glNamedFramebufferTexture(framebuffer, GL_DEPTH_ATTACHMENT, depth, 0);
    if (color == 0) glNamedFramebufferDrawBuffer(framebuffer, GL_NONE);
    if (glCheckNamedFramebufferStatus(framebuffer, GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        Context::check();
        throw DeviceError("OpenGL cannot draw into floating-point images here");
    }
    return framebuffer;
}

}  // namespace raygauge::opengl
