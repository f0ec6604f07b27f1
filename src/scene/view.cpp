#include "raygauge/view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include "base/vectors.hpp"
#include "raygauge/error.hpp"
#include "scene/deform.hpp"

namespace raygauge {
namespace {

void grow(Bounds& bounds, const glm::dvec3& point) {
    bounds.min = glm::min(bounds.min, point);
    bounds.max = glm::max(bounds.max, point);
}

bool isEmpty(const Bounds& bounds) {
    return bounds.min.x > bounds.max.x;
}

std::array<glm::dvec3, 8> cornersOf(const Bounds& box) {
    std::array<glm::dvec3, 8> corners{};
    for (uint32_t index = 0; index < corners.size(); ++index) {
        corners[index] = glm::mix(box.min, box.max, glm::bvec3(index & 1U, index & 2U, index & 4U));
    }
    return corners;
}

Bounds storedBounds(const Mesh& mesh) {
    Bounds bounds;
    for (const Primitive& primitive : mesh.primitives) {
        for (const uint32_t vertex : primitive.indices) grow(bounds, primitive.positions[vertex]);
    }
    return bounds;
}

bool isShown(const Pose& pose, uint32_t node) {
    return pose.scene().nodes[node].mesh && glm::dmat3(worldFromMesh(pose, node)) != glm::dmat3(0.0);
}

bool showsAnything(const Pose& pose) {
    for (uint32_t node = 0; node < pose.scene().nodes.size(); ++node) {
        if (isShown(pose, node)) return true;
    }
    return false;
}

/// The rotation and translation whose +Z is `back` and whose +Y is as near to `up` as it can be.
glm::dmat4 rigidFrame(const glm::dvec3& origin, const glm::dvec3& back, const glm::dvec3& up) {
    const glm::dvec3 spareRight = unitOr(glm::cross({0, 1, 0}, back), {1, 0, 0});
    const glm::dvec3 right = unitOr(glm::cross(up, back), spareRight);
    return {glm::dvec4(right, 0), glm::dvec4(glm::cross(back, right), 0), glm::dvec4(back, 0), glm::dvec4(origin, 1)};
}

/// From the front, turned towards the top and the side as far as there is something to see there.
glm::dvec3 flatteringDirection(const glm::dvec3& size) {
    constexpr double turn = 0.3;
    return unitOr(glm::dvec3(turn * size.y * size.z, turn * size.x * size.z, size.x * size.y), {0, 0, 1});
}

View framingView(const Bounds& bounds, double aspect) {
    constexpr double verticalFov = glm::radians(40.0);
    constexpr double filledShare = 0.92;
    const glm::dvec3 centre = (bounds.min + bounds.max) / 2.0;
    const glm::dvec3 back = flatteringDirection(bounds.max - bounds.min);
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
    const Scene& scene = pose.scene();
    std::vector<Bounds> stored(scene.meshes.size());
    std::ranges::transform(scene.meshes, stored.begin(), storedBounds);

    const bool skipHidden = showsAnything(pose);
    Bounds bounds;
    for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
        const std::optional<uint32_t>& mesh = scene.nodes[node].mesh;
        if (!mesh || isEmpty(stored[*mesh]) || (skipHidden && !isShown(pose, node))) continue;
        const glm::dmat4& worldFromLocal = worldFromMesh(pose, node);
        const auto include = [&](const glm::dvec3& point) { grow(bounds, worldFromLocal * glm::dvec4(point, 1.0)); };
        if (!hasOwnShape(pose, node)) {
            std::ranges::for_each(cornersOf(stored[*mesh]), include);
            continue;
        }
        for (const Primitive& primitive : scene.meshes[*mesh].primitives) {
            const std::vector<glm::vec3> positions = deform(pose, node, primitive).positions;
            for (const uint32_t vertex : primitive.indices) include(positions[vertex]);
        }
    }
    return bounds;
}

Pose typicalPose(const Scene& scene) {
    Pose pose(scene);
    if (!showsAnything(pose)) pose.setTime(pose.duration() / 2);
    return pose;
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
