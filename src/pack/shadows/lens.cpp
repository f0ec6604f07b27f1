#include "pack/shadows/lens.hpp"

#include <glm/ext/matrix_transform.hpp>

#include "pack/frame_data.hpp"

namespace raygauge {

double ShadowLens::halfWidthWithBorder(uint32_t size) const {
    const double borderTexels = std::clamp(size / 16.0, 2.0, 4.0);
    return orthographic ? halfWidth : halfWidth * size / (size - 2.0 * borderTexels);
}

glm::mat4 ShadowLens::clipFromWorld(uint32_t size) const {
    const glm::dvec2 half(halfWidthWithBorder(size));
    const glm::dmat4 clipFromLens =
        orthographic ? orthographicClipFromView(half, nearPlane, range) : perspectiveClipFromView(half, nearPlane);
    return clipFromLens * glm::translate(glm::dmat4(lensFromWorld(direction)), -position);
}

Frustum ShadowLens::frustum(uint32_t size) const {
    if (orthographic) return Frustum(clipFromWorld(size));
    return Frustum(clipFromWorld(size), Ball{position, static_cast<float>(range)});
}

glm::dmat3 lensFromWorld(const glm::dvec3& direction) {
    const glm::dvec3 up = std::abs(direction.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0);
    return {glm::lookAt(glm::dvec3(0.0), direction, up)};
}

}  // namespace raygauge
