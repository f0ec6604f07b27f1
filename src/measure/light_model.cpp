#include "measure/light_model.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

#include "scene/parallel.hpp"
#include "scene/surface_samples.hpp"
#include "scene/vectors.hpp"

namespace raygauge {
namespace {

constexpr size_t pointCount = 65536;

/// Shells are thinner near the light, where the falloff is steep.
float shellRadius(float reach, float shell) {
    const float share = shell / LightModel::shellCount;
    return reach * share * share;
}

size_t shellAt(float reach, float distance) {
    return std::min(static_cast<size_t>(std::sqrt(distance / reach) * LightModel::shellCount),
                    LightModel::shellCount - 1);
}

struct SurfacePoint : SurfaceSample {
    bool doubleSided = false;
};

std::vector<SurfacePoint> surfacePoints(const Pose& pose) {
    std::vector<SurfacePoint> points;
    for (const SurfaceSample& sample : sampleSurfaces(pose, SurfaceWeight::Area, pointCount, 1)) {
        points.push_back({sample, pose.scene().materials[sample.material].doubleSided});
    }
    return points;
}

struct Arrival {
    float distance = 0.0F;
    double strength = 0.0;  ///< The luminance of the irradiance, before attenuation.
};

struct PlacedLight {
    uint32_t index;
    const Light* light;
    glm::dvec3 position;
    glm::dvec3 forward;

    /// Nothing, where the light costs no shadow ray.
    [[nodiscard]] std::optional<Arrival> at(const SurfacePoint& point) const {
        const glm::dvec3 toLight = light->type == LightType::Directional ? -forward : position - point.position;
        const double squared = glm::dot(toLight, toLight);
        const double range = light->type != LightType::Directional ? light->range.value_or(INFINITY) : INFINITY;
        if (squared == 0 || squared >= range * range) return std::nullopt;

        const double distance = std::sqrt(squared);
        double cosine = glm::dot(point.normal, toLight) / distance;
        if (point.doubleSided) cosine = std::abs(cosine);
        const bool outsideCone =
            light->type == LightType::Spot && -glm::dot(forward, toLight) / distance < std::cos(light->outerConeAngle);
        if (cosine <= 0 || outsideCone) return std::nullopt;
        return Arrival{static_cast<float>(distance), light->intensity * luminance(light->color) * cosine};
    }
};

std::vector<PlacedLight> placedLights(const Pose& pose) {
    std::vector<PlacedLight> placed;
    for (uint32_t node = 0; node < pose.scene().nodes.size(); ++node) {
        const std::optional<uint32_t> light = pose.scene().nodes[node].light;
        if (!light) continue;
        const glm::dmat4& worldFromNode = pose.worldFromNode(node);
        placed.push_back(
            {*light, &pose.lights()[*light], worldFromNode[3], -unitOr(glm::dvec3(worldFromNode[2]), {0, 0, 1})});
    }
    return placed;
}

/// How fast each point's lightness, the cube root of its displayed luminance, changes with its irradiance.
std::vector<double> lightnessSlopes(std::span<const SurfacePoint> points, std::span<const PlacedLight> lights,
                                    const Falloff& falloff, float exposure) {
    constexpr double typicalAlbedo = 0.4;
    constexpr double darkest = 0.02;  // the sky's light, and the eye's limit
    const double gain = std::exp2(exposure) * typicalAlbedo / std::numbers::pi;
    std::vector<double> slopes(points.size());
    parallelFor(points.size(), [&](size_t index) {
        double irradiance = 0.0;
        for (const PlacedLight& placed : lights) {
            const std::optional<Arrival> arrival = placed.at(points[index]);
            if (!arrival) continue;
            const bool fades = placed.light->type != LightType::Directional;
            irradiance += arrival->strength * (fades ? attenuation(falloff, *placed.light, arrival->distance) : 1);
        }
        slopes[index] = gain / 3 * std::pow(gain * irradiance + darkest, -2.0 / 3);
    });
    return slopes;
}

float reachOf(std::span<const PlacedLight> copies, const Bounds& bounds) {
    double farthest = 0.0;
    for (const PlacedLight& copy : copies) {
        farthest = std::max(farthest, glm::length(glm::max(bounds.max - copy.position, copy.position - bounds.min)));
    }
    return copies.front().light->range.value_or(static_cast<float>(farthest));
}

}  // namespace

LightModel::LightModel(const Pose& pose, float exposure)
    : authored_{{pose.lights().begin(), pose.lights().end()}, pose.falloff()} {
    const std::vector<SurfacePoint> points = surfacePoints(pose);
    const std::vector<PlacedLight> lights = placedLights(pose);
    const std::vector<double> slopes = lightnessSlopes(points, lights, authored_.falloff, exposure);

    std::vector<std::vector<PlacedLight>> copies(authored_.lights.size());
    for (const PlacedLight& placed : lights) {
        if (placed.light->type != LightType::Directional) copies[placed.index].push_back(placed);
    }
    const Bounds bounds = worldBounds(pose);
    for (uint32_t light = 0; light < copies.size(); ++light) {
        if (!copies[light].empty()) profiles_.push_back({light, reachOf(copies[light], bounds)});
    }
    parallelFor(profiles_.size(), [&](size_t index) {
        Profile& profile = profiles_[index];
        for (const PlacedLight& copy : copies[profile.light]) {
            for (size_t point = 0; point < points.size(); ++point) {
                const std::optional<Arrival> arrival = copy.at(points[point]);
                if (!arrival) continue;
                Shell& shell = profile.shells.at(shellAt(profile.reach, arrival->distance));
                shell.points += 1;
                shell.sensitivity += std::pow(arrival->strength * slopes[point], 2);
            }
        }
    });
}

LightModel::Choice LightModel::evaluate(const Profile& profile, const Falloff& falloff,
                                        std::optional<float> range) const {
    const Light& original = authored_.lights[profile.light];
    const Light changed{.color = original.color, .intensity = original.intensity, .range = range};
    Choice choice{range};
    double oldOld = 0.0;
    double oldNew = 0.0;
    double newNew = 0.0;
    for (size_t index = 0; index < shellCount; ++index) {
        const Shell& shell = profile.shells.at(index);
        if (shell.points == 0) continue;
        const float distance = shellRadius(profile.reach, static_cast<float>(index) + 0.5F);
        const double before = attenuation(authored_.falloff, original, distance);
        const double after = attenuation(falloff, changed, distance);
        oldOld += shell.sensitivity * before * before;
        oldNew += shell.sensitivity * before * after;
        newNew += shell.sensitivity * after * after;
        if (after > 0) choice.rays += shell.points;
    }
    if (newNew > 0) choice.gain = oldNew / newNew;  // least squares
    choice.error = std::max(oldOld - choice.gain * oldNew, 0.0);
    return choice;
}

LightModel::Choice LightModel::cheapest(const Profile& profile, const Falloff& falloff, double price) const {
    const auto cost = [&](const Choice& choice) { return choice.error + price * choice.rays; };
    Choice best = evaluate(profile, falloff, authored_.lights[profile.light].range);
    for (size_t shell = shellCount; shell > 0; --shell) {
        const Choice choice = evaluate(profile, falloff, shellRadius(profile.reach, static_cast<float>(shell)));
        if (cost(choice) < cost(best)) best = choice;
    }
    return best;
}

Falloff LightModel::bestPlateau(FalloffCurve curve, double price) const {
    // A pattern search over alpha, beta and gamma / beta, each in (0, 1) as the logistic of a free coordinate.
    const auto falloffAt = [&](const glm::vec3& place) {
        const glm::vec3 unit = 1.0F / (1.0F + glm::exp(-glm::clamp(place, -7.0F, 7.0F)));
        return Falloff{.curve = curve, .alpha = unit.x, .beta = unit.y, .gamma = unit.y * unit.z};
    };
    const auto costAt = [&](const glm::vec3& place) {
        double cost = 0.0;
        const size_t stride = profiles_.size() / 64 + 1;  // a sample of the lights settles three numbers well enough
        for (size_t index = 0; index < profiles_.size(); index += stride) {
            const Choice choice = cheapest(profiles_[index], falloffAt(place), price);
            cost += choice.error + price * choice.rays;
        }
        return cost;
    };

    glm::vec3 best(-1.0F, 0.0F, -2.0F);
    double bestCost = costAt(best);
    for (const float step : {2.0F, 1.0F, 0.5F, 0.25F}) {
        for (int move = 0, failures = 0; failures < 6; ++move) {
            glm::vec3 place = best;
            place[move / 2 % 3] += move % 2 == 0 ? step : -step;
            const double cost = costAt(place);
            ++failures;
            if (cost < bestCost * 0.999) {
                best = place;
                bestCost = cost;
                failures = 0;
            }
        }
    }
    return falloffAt(best);
}

Lighting LightModel::apply(const Falloff& falloff, const std::function<Choice(const Profile&)>& choose) const {
    Lighting lighting{authored_.lights, falloff};
    parallelFor(profiles_.size(), [&](size_t index) {
        const Choice choice = choose(profiles_[index]);
        Light& light = lighting.lights[profiles_[index].light];
        light.range = choice.range;
        light.intensity *= static_cast<float>(choice.gain);
    });
    return lighting;
}

Lighting LightModel::fit(FalloffCurve curve, double price) const {
    const Falloff falloff = curve == FalloffCurve::Gltf ? Falloff{} : bestPlateau(curve, price);
    return apply(falloff, [&](const Profile& profile) { return cheapest(profile, falloff, price); });
}

Lighting LightModel::shortened(const Falloff& falloff, float share) const {
    return apply(falloff, [&](const Profile& profile) { return evaluate(profile, falloff, profile.reach * share); });
}

}  // namespace raygauge
