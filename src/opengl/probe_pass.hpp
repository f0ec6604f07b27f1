#pragma once

#include "opengl/forward_pass.hpp"

namespace raygauge::opengl {

/// The cube maps, and the pass that redraws their stale faces.
class ProbePass {
public:
    explicit ProbePass(const RenderContext& context);

    /// Returns whether any face was stale. The shadow maps must be drawn first.
    bool draw(bool redrawAll);
    void forget() { plan_.forget(); }

    [[nodiscard]] const ProbePlan& plan() const { return plan_; }
    [[nodiscard]] std::span<const GLuint> maps() const { return maps_; }

private:
    void drawAndCopy(uint32_t probe);

    AttachmentTraffic& traffic_;
    ProbePlan plan_;
    GLuint set_;
    std::vector<GLuint> maps_;
    std::vector<GLuint> framebuffers_;
    GLuint classicFace_ = 0;
    std::optional<ForwardPass> pass_;
};

}  // namespace raygauge::opengl
