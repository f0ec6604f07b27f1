#pragma once

#include "opengl/gpu_scene.hpp"

namespace raygauge::opengl {

/// The image that each sample is drawn into, and the mean of a frame's samples.
class Film {
public:
    explicit Film(const RenderContext& context);

    [[nodiscard]] GLuint framebuffer() const { return framebuffer_; }
    [[nodiscard]] glm::uvec2 size() const { return size_; }

    /// Only with more than one sample.
    void addSample() const;
    [[nodiscard]] Image read() const;

private:
    glm::uvec2 size_;
    GLuint result_;
    GLuint framebuffer_;
    GLuint accumulate_ = 0;
};

}  // namespace raygauge::opengl
