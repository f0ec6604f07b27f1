#include <algorithm>
#include <cmath>

#include "pack/light_buffers/light_buffers.hpp"
#include "pack/scene_state.hpp"

namespace raygauge {
namespace {

// Twice what the scene needs, since what moves may leave its first bounds.
float reachOver(const Box& bounds, const glm::vec3& center) {
    return 2.0F * glm::length(glm::max(glm::abs(bounds.min - center), glm::abs(bounds.max - center)));
}

shader::LightBuffer placeAround(const shader::Light& light, const Box& scene, bool rangesHold) {
    constexpr float pastRange = 1.01F;  // rays start a little off the surface
    float reach = reachOver(scene, light.position);
    if (rangesHold) reach = std::min(reach, pastRange * std::sqrt(light.rangeSquared));
    return {.center = light.position, .reach = reach, .stepsPerMetre = shader::lastDepthStep / reach};
}

shader::LightBuffer placeAcross(const shader::Light& light, const Box& scene, const Box& merged) {
    const glm::vec3 along = light.direction;
    const glm::vec3 up = std::abs(along.y) < 0.99F ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0);
    const glm::vec3 right = glm::normalize(glm::cross(along, up));
    const glm::vec3 down = glm::cross(along, right);
    const auto halfExtent = [&](const glm::vec3& axis) {
        return glm::dot(glm::abs(axis), merged.halfExtent()) + 1e-3F * merged.diagonal();
    };
    return {.center = merged.center(),
            .reach = reachOver(scene, merged.center()),
            .stepsPerMetre = 0.5F * shader::lastDepthStep / halfExtent(along),
            .firstDepth = -halfExtent(along),
            .right = glm::vec4(right / halfExtent(right), 0.0F),
            .down = glm::vec4(down / halfExtent(down), 0.0F),
            .direction = glm::vec4(along, 0.0F)};
}

}  // namespace

std::vector<shader::LightBuffer> placeLightBuffers(const SceneState& state, bool rangesHold) {
    const Box& merged = state.geometry().meshes[0].bounds;
    std::vector<shader::LightBuffer> buffers(state.lights().lights().size());
    if (merged.diagonal() == 0.0F) return buffers;
    std::ranges::transform(state.lights().stillLights(), buffers.begin(), [&](const shader::Light& light) {
        return light.directional != 0 ? placeAcross(light, state.bounds(), merged)
                                      : placeAround(light, state.bounds(), rangesHold);
    });
    return buffers;
}

}  // namespace raygauge
