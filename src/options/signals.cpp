#include "options/signals.hpp"

namespace raygauge {

Signals signalsOf(const Choices& choices, const Settings& settings) {
    if (choices.firstHit == FirstHit::Forward || settings.debugView != DebugView::None) return {};
    const auto mask = [](bool shadows, bool reflections, bool occlusion) {
        return (shadows ? bitOf(Effect::Shadows) : 0) | (reflections ? bitOf(Effect::Reflections) : 0) |
               (occlusion ? bitOf(Effect::Occlusion) : 0);
    };
    const bool marches = choices.reflections == Reflections::Screen && settings.bounces > 0;
    const bool reflectsByRays = choices.reflections == Reflections::Rays && settings.bounces > 0;
    const uint32_t traced =
        mask(choices.shadows == Shadows::Rays, reflectsByRays || marches, choices.occlusion != Occlusion::Off) &
        (settings.filteredEffect ? bitOf(*settings.filteredEffect) : ~0U);
    const uint32_t sparse = settings.rayRate == RayRate::Full ? 0 : traced;
    const uint32_t noisy = traced & mask(settings.shadowSamples > 0, isGlossy(choices, settings), true);

    // As in any engine, occlusion from the screen comes with its blur.
    uint32_t filtered = mask(false, false, choices.occlusion == Occlusion::Screen);
    if (settings.denoise != Denoise::Off) filtered |= noisy;
    if (settings.denoise == Denoise::Temporal) filtered |= sparse;  // pixels take turns, so frames fill the gaps
    return {filtered | sparse | mask(false, marches, false), filtered};
}

}  // namespace raygauge
