#pragma once

#include <optional>
#include <string>
#include <vector>

#include "raygauge/settings.hpp"
#include "raygauge/technique.hpp"
#include "viewer/viewpoint.hpp"

namespace raygauge::viewer {

/// Changes to the lights that a scene was loaded with.
struct LightEdits {
    Falloff falloff;
    std::optional<float> range;  ///< For the lights that have none.
    float rangeScale = 1.0F;

    [[nodiscard]] Light edited(Light light) const;
    bool operator==(const LightEdits& other) const;
};

/// Everything, besides the scene, that decides a picture's radiance.
struct RenderParams {
    Technique technique;
    std::optional<Technique> rival;  ///< On the right of a split view.
    Settings settings;               ///< With the size and the samples of a finished picture.
    uint32_t stride = 1;             ///< One over the render scale; a power of two.
    Viewpoint viewpoint;
    double time = 0.0;
    LightEdits lights;

    /// From left to right.
    [[nodiscard]] std::vector<Technique> techniques() const;
    /// The chosen debug view, unless this technique lacks it.
    [[nodiscard]] DebugView debugViewOf(Technique side) const;

    bool operator==(const RenderParams&) const = default;
};

[[nodiscard]] std::optional<std::string> whyUnavailable(DebugView view, Technique technique);

}  // namespace raygauge::viewer
