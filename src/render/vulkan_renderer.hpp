#pragma once

#include "gpu/shared_resources.hpp"
#include "render/recipe.hpp"

namespace raygauge {

/// `shared` holds what the scene's renderers on this device have in common.
[[nodiscard]] std::unique_ptr<Renderer> createVulkanRenderer(std::shared_ptr<const gpu::Device> device,
                                                             gpu::SharedResources& shared, const Recipe& recipe,
                                                             const PreparedScene& scene);

}  // namespace raygauge
