#pragma once

#include "gpu/adapter.hpp"
#include "raygauge/technique.hpp"

namespace raygauge {

/// A technique with nothing left open. Nothing that draws knows which preset it came from.
struct Recipe {
    Choices choices;
    std::optional<Backend> tracer;  // none, if no choice needs a ray
    Settings settings;              // with a stage and a film, and at the size that is drawn
    vk::Extent2D outputSize;
};

/// Why the device cannot trace rays with this backend.
[[nodiscard]] std::optional<std::string> whyCannotTrace(const gpu::Capabilities& capabilities, Backend backend);

/// Fills in what the settings leave to the device. Throws UnsupportedError when it lacks the tracer or the stage.
[[nodiscard]] Recipe makeRecipe(const gpu::Adapter& adapter, const Choices& choices, Backend backend,
                                const Settings& settings);

}  // namespace raygauge
