#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "measure/lights/ray_caster.hpp"
#include "raygauge/views.hpp"

namespace raygauge {
namespace {

double skyShare(const RayCaster& rays, const View& view, double aspect) {
    constexpr int side = 32;
    const auto* perspective = std::get_if<Perspective>(&view.camera.projection);
    const double halfHeight = perspective != nullptr ? std::tan(perspective->verticalFov / 2)
                                                     : std::get<Orthographic>(view.camera.projection).halfHeight;
    const glm::dmat3 worldFromCamera(view.worldFromCamera);
    const glm::dvec3 eye(view.worldFromCamera[3]);
    const glm::dvec3 ahead = -worldFromCamera[2];
    int misses = 0;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const glm::dvec2 place = (2.0 * (glm::dvec2(x, y) + 0.5) / double{side} - 1.0) * halfHeight;
            const glm::dvec3 offset = worldFromCamera * glm::dvec3(aspect * place.x, place.y, 0);
            const auto hit = perspective != nullptr ? rays.look(eye, glm::normalize(ahead + offset))
                                                    : rays.look(eye + offset, ahead);
            if (!hit) ++misses;
        }
    }
    return static_cast<double>(misses) / (side * side);
}

}  // namespace

std::vector<std::string> viewWarnings(const Workload& workload, std::span<const NamedShot> shots) {
    std::vector<std::string> warnings;
    if (shots.empty()) return warnings;
    const Scene& scene = workload.scene.scene();
    if (cameraNodes(scene).empty() && shots.front().shot.framesScene) {
        warnings.emplace_back(
            "The scene has no camera, so Raygauge invented one that frames it all. --views auto measures from where a "
            "player could stand; --eye and --target place a camera of your own.");
    }
    if (workload.addedSun) {
        warnings.emplace_back(
            "The scene has no light, so Raygauge invented a sun and a daylight sky. Your own lights will cost and look "
            "otherwise.");
    }

    const Pose pose(scene, shots.front().shot.time);
    const RayCaster rays(pose, RayCaster::SeeThrough::Solid);
    const double aspect = static_cast<double>(workload.settings.width) / workload.settings.height;
    for (const auto& [name, shot] : shots) {
        const double sky = skyShare(rays, shot.viewIn(pose), aspect);
        if (sky <= 0.5) continue;
        warnings.push_back(fmt::format("{:.0f}% of {} is sky, which costs little and hides the errors of the rest.",
                                       100 * sky, name.empty() ? "the picture" : "view " + name));
    }
    return warnings;
}

}  // namespace raygauge
