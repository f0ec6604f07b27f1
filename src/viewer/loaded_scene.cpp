#include "viewer/loaded_scene.hpp"

#include <fmt/core.h>

#include <cmath>
#include <glm/geometric.hpp>

namespace raygauge::viewer {

LoadedScene::LoadedScene(Document loaded)
    : document(std::move(loaded)), triangles(triangleCount(scene())), lights(lightCount(scene())) {
    const Shot& shot = document.workload.shot;
    const Pose pose(scene(), shot.time);
    duration = pose.duration();
    bounds = worldBounds(pose);
    if (const double diagonal = glm::distance(bounds.min, bounds.max); std::isnormal(diagonal)) size = diagonal;

    // From outside, the camera orbits the scene. From inside, it orbits a point near enough to stay in the room.
    const auto viewpointAt = [&](const View& view, std::optional<uint32_t> node, std::optional<glm::dvec3> pivot) {
        const glm::dvec3 eye(view.worldFromCamera[3]);
        const glm::dvec3 near = eye - 0.1 * size * glm::dvec3(view.worldFromCamera[2]);
        const bool inside = glm::clamp(eye, bounds.min, bounds.max) == eye;
        return Viewpoint(view, node, pivot.value_or(inside ? near : 0.5 * (bounds.min + bounds.max)), size);
    };
    automaticViews =
        std::async(std::launch::deferred, [kept = prepared()] { return raygauge::automaticViews(kept.scene()); });
    start = viewpointAt(shot.view, shot.cameraNode, shot.orbitPivot);
    for (const uint32_t node : cameraNodes(scene())) {
        const View view = viewFromNode(pose, node);
        const std::string& nodeName = scene().nodes[node].name;
        cameras.push_back({fmt::format("{} {}", cameras.size() + 1, nodeName.empty() ? view.camera.name : nodeName),
                           viewpointAt(view, node, std::nullopt)});
    }
}

}  // namespace raygauge::viewer
