#include "viewer/render_params.hpp"

#include <tuple>

namespace raygauge::viewer {

Light LightEdits::edited(Light light) const {
    if (light.type == LightType::Directional) return light;
    if (!light.range) light.range = range;
    if (light.range) *light.range *= rangeScale;
    return light;
}

bool LightEdits::operator==(const LightEdits& other) const {
    const auto fields = [](const LightEdits& edits) {
        const auto& [curve, alpha, beta, gamma, absoluteGamma] = edits.falloff;
        return std::tuple(curve, alpha, beta, gamma, absoluteGamma, edits.range, edits.rangeScale);
    };
    return fields(*this) == fields(other);
}

std::vector<Technique> RenderParams::techniques() const {
    return rival ? std::vector{technique, *rival} : std::vector{technique};
}

DebugView RenderParams::debugViewOf(Technique side) const {
    return whyUnavailable(settings.debugView, side) ? DebugView::None : settings.debugView;
}

std::optional<std::string> whyUnavailable(DebugView view, Technique technique) {
    if (view == DebugView::ShadowRays && technique.method != Method::Full && technique.method != Method::Hybrid)
        return "needs a full or hybrid technique";
    if (view == DebugView::BvhSteps && technique.backend != Backend::Compute) return "needs a compute technique";
    if (view == DebugView::CubeFaces && technique.method != Method::CubeMap) return "needs a cubemap technique";
    return std::nullopt;
}

}  // namespace raygauge::viewer
