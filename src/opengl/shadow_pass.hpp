#pragma once

#include "opengl/gpu_scene.hpp"
#include "pack/shadows/plan.hpp"

namespace raygauge::opengl {

/// The shadow atlas, and the pass that redraws its stale maps.
class ShadowPass {
public:
    explicit ShadowPass(const RenderContext& context);

    /// Returns whether any map was stale.
    bool draw(const shader::Frame& frame, bool redrawAll);
    void forget() { plan_.forget(); }

    [[nodiscard]] const ShadowPlan& plan() const { return plan_; }

private:
    struct Caster {
        GLuint program = 0;
        GLint clipFromWorld = -1;
    };

    void drawCasters(Mobility casters, std::span<const ShadowDraw> views);
    void drawView(Mobility casters, const ShadowDraw& view);
    void drawByMaterial(const Draw& draw) const;

    RenderContext context_;
    ShadowPlan plan_;
    GLuint views_;
    GLuint atlas_;
    GLuint framebuffer_ = 0;
    Caster opaque_;
    std::optional<Caster> alphaTested_;
    DrawList visible_;
};

}  // namespace raygauge::opengl
