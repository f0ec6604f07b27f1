#include "scene/proximity.hpp"

#include <algorithm>

#include "scene/bounds.hpp"
#include "scene/deform.hpp"

namespace raygauge {
namespace {

using Triangle = std::array<glm::dvec3, 3>;

/// Conservative: the ball touches both the triangle's box and its plane.
bool touches(const Ball& ball, const Triangle& triangle) {
    Bounds box;
    for (const glm::dvec3& corner : triangle) grow(box, corner);
    if (distanceTo(box, ball.centre) >= ball.radius) return false;
    const glm::dvec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    return std::abs(glm::dot(ball.centre - triangle[0], normal)) < ball.radius * glm::length(normal);
}

template <typename Visit>
void forEachTriangle(const Pose& pose, uint32_t node, const Mesh& mesh, const Visit& visit) {
    const glm::dmat4 worldFromLocal = worldFromMesh(pose, node);
    for (const Primitive& primitive : mesh.primitives) {
        const std::vector<glm::vec3> positions = deform(pose, node, primitive).positions;
        const auto corner = [&](size_t at) -> glm::dvec3 {
            return worldFromLocal * glm::dvec4(positions[primitive.indices[at]], 1.0);
        };
        for (size_t first = 0; first < primitive.indices.size(); first += 3) {
            visit(Triangle{corner(first), corner(first + 1), corner(first + 2)});
        }
    }
}

}  // namespace

std::vector<bool> touchesSurface(const Pose& pose, std::span<const Ball> balls) {
    const Scene& scene = pose.scene();
    std::vector<Bounds> stored(scene.meshes.size());
    std::ranges::transform(scene.meshes, stored.begin(), storedBounds);

    std::vector<bool> touching(balls.size());
    for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
        const std::optional<uint32_t>& mesh = scene.nodes[node].mesh;
        if (!mesh) continue;
        Bounds box;
        grow(box, stored[*mesh], pose.worldFromNode(node));
        const bool mayLeaveBox = hasOwnShape(pose, node);
        std::vector<size_t> near;
        for (size_t ball = 0; ball < balls.size(); ++ball) {
            if (touching[ball]) continue;
            if (mayLeaveBox || distanceTo(box, balls[ball].centre) < balls[ball].radius) near.push_back(ball);
        }
        if (near.empty()) continue;
        forEachTriangle(pose, node, scene.meshes[*mesh], [&](const Triangle& triangle) {
            for (const size_t ball : near) touching[ball] = touching[ball] || touches(balls[ball], triangle);
        });
    }
    return touching;
}

}  // namespace raygauge
