#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>
#include <queue>
#include <span>

#include "base/angles.hpp"
#include "raygauge/edit.hpp"
#include "raygauge/error.hpp"
#include "raygauge/limits.hpp"
#include "raygauge/view.hpp"
#include "scene/assemble.hpp"
#include "scene/lighting.hpp"
#include "scene/noise.hpp"
#include "scene/surface_samples.hpp"

namespace raygauge {
namespace {

constexpr size_t testPointCount = 256;
constexpr double lightsInRange = 8.0;
constexpr double heightOverRange = 0.35;

/// Random points on surfaces. Those that face out of the scene's box are taken last, since a light there lights little.
std::vector<SurfaceSample> sampleInterior(const Pose& pose, const Bounds& bounds, size_t count, uint32_t seed) {
    std::vector<SurfaceSample> samples = sampleSurfaces(pose, SurfaceWeight::Area, 3 * count, seed);
    if (samples.empty()) throw InputError("lights cannot be scattered: the scene has no surface");
    const double step = glm::distance(bounds.min, bounds.max) / 20;
    const double slack = step / 1000;
    std::ranges::stable_partition(samples, [&](const SurfaceSample& sample) {
        const glm::dvec3 ahead = sample.position + step * sample.normal;
        return glm::distance(ahead, glm::clamp(ahead, bounds.min, bounds.max)) < slack;
    });
    samples.resize(count);
    return samples;
}

glm::dvec3 lightPosition(const SurfaceSample& anchor, double range) {
    return anchor.position + heightOverRange * range * anchor.normal;
}

/// The range at which exactly `pairs` pairs of a light and a test point are within reach of each other. A light's
/// height above its anchor depends on the range too, so that is taken from an earlier estimate, `assumedRange`.
double rangeForPairs(std::span<const SurfaceSample> anchors, std::span<const SurfaceSample> testPoints,
                     double assumedRange, size_t pairs) {
    std::priority_queue<double> nearest;
    for (const SurfaceSample& anchor : anchors) {
        const glm::dvec3 position = lightPosition(anchor, assumedRange);
        for (const SurfaceSample& point : testPoints) {
            const double squared = glm::dot(position - point.position, position - point.position);
            if (nearest.size() == pairs && squared >= nearest.top()) continue;
            if (nearest.size() == pairs) nearest.pop();
            nearest.push(squared);
        }
    }
    return std::sqrt(nearest.top());
}

glm::vec3 pastel(float hue) {
    constexpr float turn = 2 * pi;
    const auto wave = [&](float phase) { return 0.65F + 0.35F * std::cos(turn * (hue - phase)); };
    return {wave(0.0F), wave(1.0F / 3), wave(2.0F / 3)};
}

}  // namespace

void scatterLights(Scene& scene, uint32_t count, uint32_t seed) {
    if (count > maxScatteredLights) {
        throw InputError(fmt::format("cannot scatter {} lights; the most is {}", count, maxScatteredLights));
    }
    if (count == 0) return;
    const Pose pose = typicalPose(scene);
    const Bounds bounds = worldBounds(pose);
    const std::vector<SurfaceSample> anchors = sampleInterior(pose, bounds, count, seed);
    const std::vector<SurfaceSample> testPoints = sampleInterior(pose, bounds, testPointCount, ~seed);

    // No formula gives the range: lights on one floor need another than as many on ten storeys. So it is measured.
    const double inRange = std::min(lightsInRange, count / 2.0);
    const auto pairs = static_cast<size_t>(inRange * testPointCount);
    const double range = rangeForPairs(anchors, testPoints, rangeForPairs(anchors, testPoints, 0.0, pairs), pairs);

    // Together they are about as bright as the scene's own lights.
    const float ownLevel = typicalIrradiance(scene);
    Light light{.range = static_cast<float>(range)};
    const double level = (ownLevel > 0.0F ? ownLevel : std::numbers::pi) / std::max(1.0, inRange / 4);
    const double intensity = level / attenuation(scene.falloff, light, static_cast<float>(range / 2));
    light.intensity = static_cast<float>(std::min(intensity, limits::magnitude));

    Random random(seed + 1);
    for (size_t index = 0; index < anchors.size(); ++index) {
        light.name = fmt::format("scattered {}", index);
        light.color = pastel(random.next());
        addLight(scene, light, {.transform = {.translation = lightPosition(anchors[index], range)}});
    }
}

}  // namespace raygauge
