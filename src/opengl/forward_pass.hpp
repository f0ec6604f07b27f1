#pragma once

#include "opengl/gpu_scene.hpp"
#include "pack/forward_list.hpp"

namespace raygauge::opengl {

/// Draws a ForwardList. In the tuned mode each run of draws with the same textures is one indirect call.
class ForwardPass {
public:
    enum class Target : uint8_t { Camera, Probes };

    /// `maps` holds a cube map for each of the plan's probes, and must outlive the pass.
    ForwardPass(const RenderContext& context, const ProbePlan& plan, std::span<const GLuint> maps, Target target);

    [[nodiscard]] ForwardList& list() { return list_; }

    /// Call once the list is collected.
    void draw(GLuint framebuffer, glm::uvec2 size, uint32_t probe = 0, uint32_t classicFace = 0);

private:
    struct Pipeline {
        LayerStyle style;
        GLuint program = 0;
        GLint targetProbe = -1;

        void bind(uint32_t probe) const;
    };

    void showCubeFaces() const;
    void uploadArguments();
    void drawBatch(std::span<const ForwardDraw> draws, size_t firstArgument) const;

    RenderContext context_;
    std::span<const GLuint> maps_;
    ForwardTarget target_;
    bool indirect_;
    ForwardList list_;
    std::array<Pipeline, layerStyles.size()> layers_;
    Pipeline sky_;
    std::vector<ForwardDraw> arguments_;
    GLuint argumentBuffer_;
    size_t argumentCapacity_ = 0;
};

}  // namespace raygauge::opengl
