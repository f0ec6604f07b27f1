#pragma once

#include "opengl/gpu_scene.hpp"

namespace raygauge::opengl {

/// Morphs and skins the meshes whose shape has changed, with the shader that Vulkan uses.
class DeformPass {
public:
    explicit DeformPass(const RenderContext& context);

    /// Returns whether there were any.
    bool run();

private:
    struct List {
        GLuint buffer = 0;
        size_t capacity = 0;
    };

    void uploadList(List& list, int binding, std::span<const std::byte> bytes);

    RenderContext context_;
    GLuint program_ = 0;
    List jobs_;
    List joints_;
    List morphs_;
};

}  // namespace raygauge::opengl
