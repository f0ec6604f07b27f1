#pragma once

#include "raygauge/technique.hpp"

namespace raygauge {

/// A signal is one effect, kept apart from the rest of the picture so that later passes can fill it in or filter it.
/// Each mask has a bit for each Effect.
struct Signals {
    uint32_t split = 0;     ///< None, for a technique that shades in one pass.
    uint32_t filtered = 0;  ///< Those of them that are denoised.
};

[[nodiscard]] constexpr uint32_t bitOf(Effect effect) {
    return 1U << static_cast<uint32_t>(effect);
}

[[nodiscard]] Signals signalsOf(const Choices& choices, const Settings& settings);

/// Whether rough surfaces reflect the scene.
[[nodiscard]] inline bool isGlossy(const Choices& choices, const Settings& settings) {
    return settings.glossyRoughness > 0.0F && settings.bounces > 0 && choices.reflections != Reflections::SkyOnly;
}

}  // namespace raygauge
