#pragma once

#include "gpu/adapter.hpp"

namespace raygauge {

/// The adapter must offer the technique.
[[nodiscard]] std::unique_ptr<Renderer> createVulkanRenderer(std::shared_ptr<const gpu::Adapter> adapter,
                                                             Technique technique, const PreparedScene& scene,
                                                             const Settings& settings);

}  // namespace raygauge
