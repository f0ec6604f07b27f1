#pragma once

#include "pack/packed_scene.hpp"
#include "shaders/light_buffer_layout.h"

namespace raygauge {

/// The merged geometry as each still light sees it. shaders/light_buffer_layout.h has the format.
struct LightBuffers {
    std::vector<shader::LightBuffer> lights;  // empty if none has a buffer
    std::vector<uint32_t> starts;             // with one more, which ends the last cell
    std::vector<uint32_t> keys;
    std::vector<uint32_t> indices;
    std::vector<shader::BvhTriangle> occluders;

    [[nodiscard]] uint32_t count() const;
    [[nodiscard]] size_t bytes() const;
};

/// The buffers of a scene's lights, without their cells. Only the still lights have a reach. If `rangesHold`, no shadow
/// ray is longer than its light's range.
[[nodiscard]] std::vector<shader::LightBuffer> placeLightBuffers(const SceneState& state, bool rangesHold);

/// Fills them as finely as pays, within `budget` bytes. One that would be too coarse to beat the BVH loses its reach.
[[nodiscard]] LightBuffers fillLightBuffers(std::span<const shader::LightBuffer> placed, const PackedGeometry& geometry,
                                            size_t budget);

}  // namespace raygauge
