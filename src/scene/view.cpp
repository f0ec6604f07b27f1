#include "raygauge/view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "base/vectors.hpp"
#include "raygauge/error.hpp"
#include "scene/bounds.hpp"
#include "scene/deform.hpp"
#include "scene/linear_maps.hpp"

namespace raygauge {
namespace {

enum class Hidden : uint8_t { Skip, Include };

/// `hidden` says what becomes of the nodes and triangles that a scale of zero hides.
Bounds boundsOf(const Pose& pose, Hidden hidden) {
    const Scene& scene = pose.scene();
    std::vector<Bounds> stored(scene.meshes.size());
    std::ranges::transform(scene.meshes, stored.begin(), storedBounds);

    Bounds bounds;
    for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
        const std::optional<uint32_t>& mesh = scene.nodes[node].mesh;
        if (!mesh || isEmpty(stored[*mesh])) continue;
        const glm::dmat4 worldFromLocal = worldFromMesh(pose, node);
        if (hidden == Hidden::Skip && collapses(worldFromLocal)) continue;
        if (!hasOwnShape(pose, node)) {
            grow(bounds, stored[*mesh], worldFromLocal);
            continue;
        }
        for (const Primitive& primitive : scene.meshes[*mesh].primitives) {
            const DeformedVertices vertices = deform(pose, node, primitive);
            for (size_t first = 0; first < primitive.indices.size(); first += 3) {
                const std::span corners(&primitive.indices[first], 3);
                if (hidden == Hidden::Skip && vertices.hides(corners)) continue;
                for (const uint32_t vertex : corners) {
                    grow(bounds, worldFromLocal * glm::dvec4(vertices.positions[vertex], 1.0));
                }
            }
        }
    }
    return bounds;
}

Pose atTypicalTime(Pose pose) {
    if (pose.duration() > 0.0 && isEmpty(boundsOf(pose, Hidden::Skip))) pose.setTime(pose.duration() / 2);
    return pose;
}

/// The rotation and translation whose +Z is `back` and whose +Y is as near to `up` as it can be.
glm::dmat4 rigidFrame(const glm::dvec3& origin, const glm::dvec3& back, const glm::dvec3& up) {
    const glm::dvec3 spareRight = unitOr(glm::cross({0, 1, 0}, back), {1, 0, 0});
    const glm::dvec3 right = unitOr(glm::cross(up, back), spareRight);
    return {glm::dvec4(right, 0), glm::dvec4(glm::cross(back, right), 0), glm::dvec4(back, 0), glm::dvec4(origin, 1)};
}

/// The direction from which to look at a box of this size. Each face counts by its area, and the front most of all, so
/// a flat model is seen face on and a solid one in three-quarter view.
glm::dvec3 framingDirection(const glm::dvec3& size) {
    constexpr double turn = 0.3;
    return unitOr(glm::dvec3(turn * size.y * size.z, turn * size.x * size.z, size.x * size.y), {0, 0, 1});
}

View framingView(const Bounds& bounds, double aspect) {
    constexpr double verticalFov = glm::radians(40.0);
    constexpr double filledShare = 0.92;
    const glm::dvec3 centre = (bounds.min + bounds.max) / 2.0;
    const glm::dvec3 back = framingDirection(bounds.max - bounds.min);
    const glm::dmat3 worldFromCamera(rigidFrame(centre, back, {0, 1, 0}));
    const double slope = filledShare * std::tan(verticalFov / 2);

    double distance = 0.0;
    for (const glm::dvec3& corner : cornersOf(bounds)) {
        const glm::dvec3 seen = (corner - centre) * worldFromCamera;
        distance = std::max(distance, seen.z + std::max(std::abs(seen.x) / aspect, std::abs(seen.y)) / slope);
    }
    if (distance == 0.0) distance = 1.0;
    const Camera camera{.projection = Perspective{static_cast<float>(verticalFov)},
                        .nearPlane = static_cast<float>(distance / 1000)};
    return {camera, rigidFrame(centre + distance * back, back, {0, 1, 0})};
}

}  // namespace

Bounds worldBounds(const Pose& pose) {
    const Bounds shown = boundsOf(pose, Hidden::Skip);
    return isEmpty(shown) ? boundsOf(pose, Hidden::Include) : shown;
}

Pose typicalPose(const Scene& scene) {
    return atTypicalTime(Pose(scene));
}

Pose typicalPose(Scene&& scene) {
    return atTypicalTime(Pose(std::move(scene)));
}

std::vector<uint32_t> cameraNodes(const Scene& scene) {
    std::vector<uint32_t> nodes;
    for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
        if (scene.nodes[node].camera) nodes.push_back(node);
    }
    std::ranges::stable_sort(nodes, {}, [&](uint32_t node) { return scene.nodes[node].camera; });
    return nodes;
}

View viewFromNode(const Pose& pose, uint32_t cameraNode) {
    const Scene& scene = pose.scene();
    const std::optional<uint32_t> camera =
        cameraNode < scene.nodes.size() ? scene.nodes[cameraNode].camera : std::nullopt;
    if (!camera) throw InputError(fmt::format("node {} carries no camera", cameraNode));
    const glm::dmat4& matrix = pose.worldFromNode(cameraNode);
    return {scene.cameras[*camera], rigidFrame(matrix[3], unitOr(glm::dvec3(matrix[2]), {0, 0, 1}), matrix[1])};
}

View lookAt(const glm::dvec3& eye, const glm::dvec3& target, const Camera& camera) {
    const double distance = glm::distance(eye, target);
    if (!std::isnormal(distance)) throw InputError("the eye and the target must be two different, finite points");
    return {camera, rigidFrame(eye, (eye - target) / distance, {0, 1, 0})};
}

View defaultView(const Pose& pose, double aspect) {
    const std::vector<uint32_t> cameras = cameraNodes(pose.scene());
    if (!cameras.empty()) return viewFromNode(pose, cameras.front());
    const Bounds bounds = worldBounds(pose);
    return isEmpty(bounds) ? View{} : framingView(bounds, aspect);
}

}  // namespace raygauge
