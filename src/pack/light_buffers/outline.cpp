#include "pack/light_buffers/outline.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace raygauge {
namespace {

// A shader's ray strays from the true one by a few units in the last place of the lengths that it works with.
constexpr float rayRounding = 2e-6F;

// Keeps the part on the positive side of the plane.
void clipOutline(Outline& outline, const glm::vec4& plane) {
    const auto height = [&](const glm::vec3& corner) { return glm::dot(glm::vec3(plane), corner) + plane.w; };
    if (std::ranges::all_of(outline.polygon(), [&](const glm::vec3& corner) { return height(corner) >= 0.0F; })) return;
    const Outline whole = outline;
    outline.count = 0;
    const auto keep = [&](const glm::vec3& corner) {
        if (outline.count < Outline::mostCorners) outline.corners[outline.count++] = corner;
    };
    glm::vec3 from = whole.polygon().back();
    for (const glm::vec3& to : whole.polygon()) {
        const float before = height(from);
        const float after = height(to);
        if ((before < 0.0F) != (after < 0.0F)) keep(from + (to - from) * (before / (before - after)));
        if (after >= 0.0F) keep(to);
        from = to;
    }
}

// The corners come with their depth in z.
void projectOutline(Outline& outline, float reach) {
    const float slack = 2.0F * outline.depthMargin;
    for (const glm::vec4& plane : {glm::vec4(1, 0, 1, slack), glm::vec4(-1, 0, 1, slack), glm::vec4(0, 1, 1, slack),
                                   glm::vec4(0, -1, 1, slack), glm::vec4(0, 0, -1, reach + slack)}) {
        clipOutline(outline, plane);
    }
    if (outline.count == 0) return;
    const float nearest = std::ranges::min(outline.polygon(), {}, [](const glm::vec3& corner) { return corner.z; }).z;
    if (nearest < 2.0F * slack) {  // it touches the light, so any ray may meet it
        const float z = 1.0F / outline.depthMargin;
        outline.corners = {{{-1, -1, z}, {1, -1, z}, {1, 1, z}, {-1, 1, z}}};
        outline.count = 4;
        outline.solid = false;
        return;
    }
    for (glm::vec3& corner : std::span(outline.corners).first(outline.count))
        corner = glm::vec3(corner.x, corner.y, 1.0F) / corner.z;
    outline.margin = 2.0F * slack / nearest;
    outline.solid = nearest > 2e-4F * reach + slack;  // rays stop just short of the light
}

}  // namespace

bool LightFace::mayShow(const Box& box) const {
    if (!cubeFace_) return true;
    const auto axis = static_cast<int>(*cubeFace_ / 2);
    const float slack = 1e-4F * (buffer_.reach + box.diagonal());
    const float deepest = (*cubeFace_ % 2 == 0 ? box.max[axis] : -box.min[axis]) + slack;
    const glm::vec3 nearest = glm::abs(glm::clamp(glm::vec3(0.0F), box.min, box.max));
    return std::max(nearest[(axis + 1) % 3], nearest[(axis + 2) % 3]) <= deepest;
}

Outline LightFace::outlineOf(const TriangleCorners& corners) const {
    const glm::vec3 largest = glm::max(glm::abs(corners[0]), glm::max(glm::abs(corners[1]), glm::abs(corners[2])));
    Outline outline{.count = 3, .depthMargin = rayRounding * (buffer_.reach + largest.x + largest.y + largest.z)};
    if (!cubeFace_) {
        const glm::vec3 right(buffer_.right);
        const glm::vec3 down(buffer_.down);
        std::ranges::transform(corners, outline.corners.begin(), [&](const glm::vec3& corner) {
            return glm::vec3(glm::dot(corner, right), glm::dot(corner, down),
                             -glm::dot(corner, glm::vec3(buffer_.direction)));
        });
        outline.margin = outline.depthMargin * std::max(glm::length(right), glm::length(down));
        return outline;
    }
    const auto axis = static_cast<int>(*cubeFace_ / 2);
    const float sign = *cubeFace_ % 2 == 0 ? 1.0F : -1.0F;
    std::ranges::transform(corners, outline.corners.begin(), [&](const glm::vec3& corner) {
        return glm::vec3(corner[(axis + 1) % 3], corner[(axis + 2) % 3], sign * corner[axis]);
    });
    projectOutline(outline, buffer_.reach);
    return outline;
}

float LightFace::depthAt(float z, float margin) const {
    return ((cubeFace_ ? 1.0F / z : -z) + margin - buffer_.firstDepth) * buffer_.stepsPerMetre;
}

float LightFace::farthestDepth(glm::vec2 place, float halfSide) const {
    if (!cubeFace_) return shader::lastDepthStep;
    const glm::vec2 nearestToAxis = glm::max(glm::abs(place) - halfSide, 0.0F);
    return depthAt(glm::length(glm::vec3(nearestToAxis, 1.0F)) / buffer_.reach, 1e-4F * buffer_.reach);
}

}  // namespace raygauge
