#include "viewer/render_params.hpp"

#include <algorithm>
#include <tuple>

#include "viewer/technique_edits.hpp"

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

std::string RenderParams::spelling(size_t side) const {
    return fullSpelling(techniques[side], settings);
}

std::string RenderParams::title(size_t side) const {
    return isReference(side) ? "soft reference" : spelling(side);
}

uint32_t RenderParams::finishedSamples() const {
    const uint32_t places = settings.samples;
    return showsReference ? (std::max(referenceSamples, 1U) + places - 1) / places * places : places;
}

std::optional<std::string> RenderParams::whyUnavailable(DebugView view, size_t side) const {
    if (view != DebugView::None && isReference(side)) return "needs a technique, and not the soft reference";
    const Technique preset = techniques[side].preset;
    const Choices choices = choicesOf(preset, techniques[side].applyTo(settings));
    const bool findsHitsByRays = choices.firstHit == FirstHit::Rays || choices.reflections == Reflections::Rays;
    if (view == DebugView::ShadowRays && choices.shadows != Shadows::Rays) return "needs shadows=rays";
    if (view == DebugView::BvhSteps && preset.backend != Backend::Compute) return "needs a compute preset";
    if (view == DebugView::BvhSteps && !findsHitsByRays) return "needs first-hit=rays or reflections=rays";
    if (view == DebugView::CubeFaces && (choices.firstHit != FirstHit::Forward || !choices.usesProbes()))
        return "needs first-hit=forward and reflections=probes";
    return std::nullopt;
}

DebugView RenderParams::debugViewOf(size_t side) const {
    return whyUnavailable(settings.debugView, side) ? DebugView::None : settings.debugView;
}

}  // namespace raygauge::viewer
