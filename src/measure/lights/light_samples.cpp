#include "measure/lights/light_samples.hpp"

#include <algorithm>
#include <cmath>

#include "base/angles.hpp"
#include "base/parallel.hpp"
#include "base/vectors.hpp"
#include "measure/color_space.hpp"
#include "measure/lights/ray_caster.hpp"
#include "scene/noise.hpp"
#include "scene/tone_curve.hpp"

namespace raygauge {
namespace {

struct PlacedLight {
    const Light* light = nullptr;
    std::optional<uint32_t> lamp;  ///< None for a directional light.
    glm::dvec3 position{0.0};
    glm::dvec3 forward{0.0};
};

std::vector<PlacedLight> placeLights(const Pose& pose, std::vector<LightSamples::Lamp>& lamps) {
    const Bounds bounds = worldBounds(pose);
    std::vector<std::optional<uint32_t>> lampOfLight(pose.lights().size());
    std::vector<PlacedLight> placed;
    for (uint32_t node = 0; node < pose.scene().nodes.size(); ++node) {
        const std::optional<uint32_t> index = pose.scene().nodes[node].light;
        if (!index) continue;
        const Light& light = pose.lights()[*index];
        const glm::dvec3 position = pose.worldFromNode(node)[3];
        std::optional<uint32_t>& lamp = lampOfLight[*index];
        if (light.type != LightType::Directional) {
            if (!lamp) {
                lamp = lamps.size();
                lamps.push_back({*index});
            }
            const double farCorner = glm::length(glm::max(bounds.max - position, position - bounds.min));
            lamps[*lamp].reach = std::max(lamps[*lamp].reach, light.range.value_or(farCorner));
        }
        placed.push_back({&light, lamp, position, -unitOr(glm::dvec3(pose.worldFromNode(node)[2]), {0, 0, 1})});
    }
    return placed;
}

struct Ray {
    glm::dvec3 origin;
    glm::dvec3 direction;
};

Ray randomCameraRay(const View& view, double aspect, Random& random) {
    const glm::dvec2 screen{random.between(-1, 1) * aspect, random.between(-1, 1)};
    const glm::dmat4& world = view.worldFromCamera;
    if (const auto* lens = std::get_if<Orthographic>(&view.camera.projection)) {
        return {world * glm::dvec4(screen * double{lens->halfHeight}, 0, 1), -world[2]};
    }
    const double slope = std::tan(std::get<Perspective>(view.camera.projection).verticalFov / 2);
    return {world[3], glm::normalize(world * glm::dvec4(screen * slope, -1, 0))};
}

glm::dvec3 randomDirection(Random& random) {
    const double up = random.between(-1, 1);
    const double turn = fullTurn * random.next();
    const double across = std::sqrt(1 - up * up);
    return {across * std::cos(turn), up, across * std::sin(turn)};
}

/// In turn: one that a view sees; one seen in any direction from somewhere in that view; and one anywhere at all.
std::vector<SurfaceSample> choosePoints(const Pose& pose, const RayCaster& caster, std::span<const View> views,
                                        double aspect) {
    constexpr size_t turns = 8192;
    Random random(1);
    std::vector<SurfaceSample> points;
    size_t turn = 0;
    for (SurfaceSample anywhere : sampleSurfaces(pose, SurfaceWeight::Area, turns, 1)) {
        const Ray ray = randomCameraRay(views[turn++ % views.size()], aspect, random);
        if (const std::optional<SurfaceSample> seen = caster.look(ray.origin, ray.direction)) {
            points.push_back(*seen);
            const glm::dvec3 eye = glm::mix(ray.origin, seen->position, double{random.next()});
            if (const auto glimpsed = caster.look(eye, randomDirection(random))) points.push_back(*glimpsed);
        }
        if (pose.scene().materials[anywhere.material].doubleSided && random.next() < 0.5F) anywhere.normal *= -1;
        points.push_back(anywhere);
    }
    return points;
}

/// A light that faces a point and has it in range, and so costs a shadow ray.
struct LightInRange {
    const PlacedLight* placed = nullptr;
    float distance = 0.0F;
    glm::vec3 irradiance{0.0F};  ///< Before attenuation. Zero in shadow.
};

std::optional<LightInRange> candidateAt(const SurfaceSample& point, const PlacedLight& placed,
                                        const RayCaster& caster) {
    const Light& light = *placed.light;
    const double distance = placed.lamp ? glm::distance(placed.position, point.position) : INFINITY;
    if (distance == 0 || (placed.lamp && light.range && distance >= *light.range)) return std::nullopt;
    const glm::dvec3 toLight = placed.lamp ? (placed.position - point.position) / distance : -placed.forward;
    double share = glm::dot(point.normal, toLight);
    if (share > 0 && light.type == LightType::Spot) {
        const double outer = std::cos(light.outerConeAngle);
        const double inside =
            (-glm::dot(placed.forward, toLight) - outer) / std::max(std::cos(light.innerConeAngle) - outer, 1e-3);
        share *= std::pow(std::clamp(inside, 0.0, 1.0), 2);
    }
    if (share <= 0) return std::nullopt;
    if (caster.blocked(point.position, toLight, distance)) share = 0;
    return LightInRange{&placed, static_cast<float>(distance),
                        light.color * light.intensity * static_cast<float>(share)};
}

/// How a typical surface's displayed colour changes with the irradiance on it.
glm::mat3 colorFromIrradiance(const glm::vec3& irradiance, float exposure) {
    constexpr float typicalAlbedo = 0.3F;
    constexpr float skyLight = 0.02F;
    static const ColorSpace space;
    const float gain = std::exp2(exposure) * typicalAlbedo / pi;
    const glm::vec3 radiance = gain * irradiance + skyLight;
    const glm::vec3 color = space.huntLab(pbrNeutral(radiance));
    glm::mat3 slopes;
    for (int channel = 0; channel < 3; ++channel) {
        glm::vec3 brighter = radiance;
        brighter[channel] *= 1.01F;
        slopes[channel] =
            (space.huntLab(pbrNeutral(brighter)) - color) * gain / (brighter[channel] - radiance[channel]);
    }
    return slopes;
}

void addPoint(LightSamples& samples, std::span<const LightInRange> candidates, const Falloff& falloff, float exposure) {
    glm::vec3 irradiance(0.0F);
    for (const auto& [placed, distance, full] : candidates) {
        irradiance += placed->lamp ? full * attenuation(falloff, *placed->light, distance) : full;
    }
    const glm::mat3 slopes = colorFromIrradiance(irradiance, exposure);

    std::vector<LightSamples::Contribution> contributions;
    for (const auto& [placed, distance, full] : candidates) {
        if (!placed->lamp) continue;
        const float depth = std::sqrt(distance / samples.lamps[*placed->lamp].reach) * LightSamples::shellsPerLight;
        const uint32_t shell = *placed->lamp * LightSamples::shellsPerLight +
                               std::min(static_cast<uint32_t>(depth), LightSamples::shellsPerLight - 1);
        const glm::vec3 effect = slopes * full;
        samples.shells[shell].rays += 1;
        samples.shells[shell].sensitivity += glm::dot(effect, effect);
        if (effect != glm::vec3(0.0F)) contributions.push_back({shell, effect});
    }
    samples.points.push_back(std::move(contributions));
}

/// Where no point happened to lie, a lamp still has to keep its brightness. This weighs relative errors alike.
void fillGaps(std::span<LightSamples::Shell> shells) {
    float total = 0.0F;
    for (const LightSamples::Shell& shell : shells) total += shell.sensitivity;
    for (size_t index = 0; index < shells.size(); ++index) {
        shells[index].sensitivity +=
            (total > 0 ? 1e-4F * total : 1.0F) * std::pow((index + 0.5F) / shells.size(), 8.0F);
    }
}

}  // namespace

LightSamples sampleLights(const Pose& pose, std::span<const View> views, double aspect, float exposure) {
    LightSamples samples;
    const std::vector<PlacedLight> lights = placeLights(pose, samples.lamps);
    samples.shells.resize(samples.lamps.size() * LightSamples::shellsPerLight);

    const RayCaster caster(pose);
    const std::vector<SurfaceSample> points = choosePoints(pose, caster, views, aspect);

    // Where many lights reach each point, fewer points must do.
    constexpr size_t mostRays = 1'000'000;
    constexpr size_t batch = 512;
    size_t rays = 0;
    for (size_t first = 0; first < points.size() && rays < mostRays; first += batch) {
        std::vector<std::vector<LightInRange>> candidates(std::min(batch, points.size() - first));
        parallelFor(candidates.size(), [&](size_t index) {
            for (const PlacedLight& placed : lights) {
                if (const auto found = candidateAt(points[first + index], placed, caster))
                    candidates[index].push_back(*found);
            }
        });
        for (const std::vector<LightInRange>& atPoint : candidates) {
            addPoint(samples, atPoint, pose.falloff(), exposure);
            rays += atPoint.size();
        }
    }

    for (LightSamples::Shell& shell : samples.shells) shell.rays /= std::max<size_t>(rays, 1);
    for (size_t lamp = 0; lamp < samples.lamps.size(); ++lamp) {
        fillGaps(std::span(samples.shells).subspan(lamp * LightSamples::shellsPerLight, LightSamples::shellsPerLight));
    }
    return samples;
}

}  // namespace raygauge
