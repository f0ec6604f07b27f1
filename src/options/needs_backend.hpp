#pragma once

#include "raygauge/technique.hpp"

namespace raygauge {

/// Whether the device must have the preset's backend. A tracer that no choice uses need not be there.
[[nodiscard]] inline bool needsBackend(Backend backend, const Choices& choices) {
    return choices.tracesRays() || backend == Backend::Vulkan || backend == Backend::OpenGl;
}

}  // namespace raygauge
