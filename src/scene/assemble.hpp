#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "raygauge/scene.hpp"

// Shorthand for building a scene in code.
namespace raygauge {

/// Returns the new element's index.
template <typename Element>
uint32_t add(std::vector<Element>& elements, Element element) {
    elements.push_back(std::move(element));
    return static_cast<uint32_t>(elements.size() - 1);
}

// These return the index of the node, which they complete and add.

uint32_t addObject(Scene& scene, Primitive shape, Material material, Node node = {});
uint32_t addLight(Scene& scene, Light light, Node node = {});
uint32_t addCamera(Scene& scene, Camera camera, const glm::dvec3& eye, const glm::dvec3& target);

/// Upright, as lights and cameras are aimed.
[[nodiscard]] Transform aimed(const glm::dvec3& from, const glm::dvec3& target);

/// Turns a node about an axis at a steady rate, a whole number of times.
[[nodiscard]] Channel spin(uint32_t node, const glm::dvec3& axis, int turns, float seconds);

}  // namespace raygauge
