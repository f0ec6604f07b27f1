#pragma once

#include <optional>
#include <string>
#include <vector>

#include "raygauge/candidate.hpp"
#include "viewer/viewpoint.hpp"

namespace raygauge::viewer {

/// Indices for the sides of the view. A view that is not split has a left side only.
inline constexpr size_t leftSide = 0;
inline constexpr size_t rightSide = 1;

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
    std::vector<Candidate> techniques;  ///< One for each side.
    Settings settings;    ///< What the flags set for both sides, with the size and the samples of a finished picture.
    uint32_t stride = 1;  ///< One over the render scale; a power of two.
    Viewpoint viewpoint;
    double time = 0.0;
    LightEdits lights;
    bool showsReference = false;    ///< The left side has the soft reference, in place of its technique.
    uint32_t referenceSamples = 0;  ///< That it is refined to.

    [[nodiscard]] bool isReference(size_t side) const { return showsReference && side == leftSide; }
    [[nodiscard]] bool isSplit() const { return techniques.size() > 1; }
    /// The side's fullSpelling, which is how the window names its technique.
    [[nodiscard]] std::string spelling(size_t side) const;
    /// What the side shows: that spelling, or "soft reference".
    [[nodiscard]] std::string title(size_t side) const;
    /// How many a finished picture has in each pixel. They take the places of settings.samples in turn.
    [[nodiscard]] uint32_t finishedSamples() const;
    /// What the side's technique lacks for this debug view.
    [[nodiscard]] std::optional<std::string> whyUnavailable(DebugView view, size_t side) const;
    /// The chosen debug view, unless the side's technique lacks it.
    [[nodiscard]] DebugView debugViewOf(size_t side) const;

    bool operator==(const RenderParams&) const = default;
};

}  // namespace raygauge::viewer
