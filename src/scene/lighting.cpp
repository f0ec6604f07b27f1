#include "scene/lighting.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/angles.hpp"
#include "base/parallel.hpp"
#include "base/vectors.hpp"
#include "raygauge/limits.hpp"
#include "raygauge/view.hpp"
#include "scene/cube_faces.hpp"
#include "scene/daylight.hpp"
#include "scene/proximity.hpp"
#include "scene/sky_filter.hpp"
#include "scene/surface_samples.hpp"

// An incident-light meter: it reads the light that falls on surfaces and not their colour, so dark things stay dark.
namespace raygauge {
namespace {

struct PlacedLight {
    const Light* light = nullptr;
    glm::dvec3 position{0.0};
    glm::dvec3 backward{0.0};
    float strength = 0.0F;
};

/// A part of the sky, small enough to treat as a directional light.
struct SkyPatch {
    glm::vec3 direction{0.0F};
    float irradiance = 0.0F;
};

std::vector<PlacedLight> placeLights(const Pose& pose) {
    std::vector<PlacedLight> placed;
    for (uint32_t node = 0; node < pose.scene().nodes.size(); ++node) {
        const std::optional<uint32_t>& index = pose.scene().nodes[node].light;
        if (!index) continue;
        const Light& light = pose.lights()[*index];
        const glm::dmat4& matrix = pose.worldFromNode(node);
        // Luminance alone would overexpose a blue light.
        const float strength = light.intensity * std::max(luminance(light.color), largestOf(light.color) / 2);
        placed.push_back({&light, matrix[3], unitOr(glm::dvec3(matrix[2]), {0, 0, 1}), strength});
    }
    return placed;
}

template <typename Direction, typename SolidAngle>
void addPatches(std::vector<SkyPatch>& patches, const Image& image, glm::uvec2 grid, const Direction& direction,
                const SolidAngle& solidAngle) {
    const size_t first = patches.size();
    for (uint32_t cell = 0; cell < grid.x * grid.y; ++cell) {
        patches.push_back({direction((glm::vec2(cell % grid.x, cell / grid.x) + 0.5F) / glm::vec2(grid))});
    }
    for (uint32_t y = 0; y < image.height; ++y) {
        for (uint32_t x = 0; x < image.width; ++x) {
            const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / glm::vec2(image.width, image.height);
            const glm::uvec2 cell(uv * glm::vec2(grid));
            patches[first + cell.y * grid.x + cell.x].irradiance +=
                luminance(physicalRadiance(image.at(x, y))) * solidAngle(uv);
        }
    }
}

std::vector<SkyPatch> skyPatches(const Sky& sky) {
    std::vector<SkyPatch> patches;
    if (const auto* panorama = std::get_if<PanoramaSky>(&sky)) {
        const float atEquator = 2 * pi * pi / static_cast<float>(panorama->radiance.pixels.size());
        addPatches(patches, panorama->radiance, {12, 6}, panoramaDirection,
                   [&](glm::vec2 uv) { return atEquator * std::sin(pi * uv.y); });
    } else if (const auto* cube = std::get_if<CubeSky>(&sky)) {
        const float side = 1.0F / static_cast<float>(cube->faces[0].width);
        for (uint32_t face = 0; face < cubeFaceCount; ++face) {
            addPatches(
                patches, cube->faces[face], {3, 3}, [&](glm::vec2 uv) { return cubeDirection(face, uv); },
                [&](glm::vec2 uv) { return cubeSolidAngle(uv, side); });
        }
    }
    return patches;
}

float limited(double irradiance) {
    return static_cast<float>(std::min(irradiance, limits::magnitude));
}

/// The most irradiance that one light gives at a likely distance: half its range, or half the scene if it has none.
/// A range that ends before any surface counts as none, or the estimate would grow without bound as it shrinks.
float estimateLights(const Pose& pose, std::vector<PlacedLight> lights) {
    constexpr size_t mostLights = 64;
    constexpr double shortestRange = 1e-7;  // of the scene's size: floats resolve no less
    const Bounds bounds = worldBounds(pose);
    const double size = glm::distance(bounds.min, bounds.max);
    const auto level = [&](const PlacedLight& placed, bool ranged) -> double {
        const Light& light = *placed.light;
        if (light.type == LightType::Directional) return placed.strength;
        if (!ranged || !light.range) return placed.strength / (size * size / 4);
        return double{placed.strength} * attenuation(pose.falloff(), light, *light.range / 2);
    };
    std::ranges::sort(lights, std::greater(), [&](const PlacedLight& placed) { return level(placed, true); });
    lights.resize(std::min(lights.size(), mostLights));

    std::vector<Ball> reaches;
    for (const PlacedLight& placed : lights) {
        const double range = placed.light->range.value_or(0.0F);
        reaches.push_back({placed.position, range > shortestRange * size ? range : 0.0});
    }
    const std::vector<bool> lightsSomething = touchesSurface(pose, reaches);
    double most = 0.0;
    for (size_t index = 0; index < lights.size(); ++index) {
        most = std::max(most, level(lights[index], lightsSomething[index]));
    }
    return limited(most);
}

class LightMeter {
public:
    explicit LightMeter(const Scene& scene) : pose_(typicalPose(scene)), lights_(placeLights(pose_)) {
        constexpr size_t mostPairs = size_t{1} << 23U;
        const size_t count = std::clamp<size_t>(mostPairs / (lights_.size() + 1), 256, 4096);
        samples_ = sampleSurfaces(pose_, SurfaceWeight::Detail, count, 1);
    }

    /// The typical irradiance: the samples that get at least this much receive a third of all the light. Unlike a
    /// mean, it does not fall when unlit surfaces are added. Zero if too few samples are lit to tell.
    [[nodiscard]] float measure(const Sky& sky) const {
        constexpr size_t fewestLit = 8;
        const std::vector<SkyPatch> patches = skyPatches(sky);
        const auto* uniform = std::get_if<UniformSky>(&sky);
        const float ambient = uniform != nullptr ? pi * luminance(uniform->radiance) : 0.0F;
        std::vector<float> levels(samples_.size());
        parallelFor(samples_.size(), [&](size_t index) {
            if (!materialOf(samples_[index]).unlit) levels[index] = ambient + irradiance(samples_[index], patches);
        });
        std::ranges::sort(levels);
        const auto lit = static_cast<size_t>(levels.end() - std::ranges::upper_bound(levels, 0.0F));
        if (lit < fewestLit) return 0.0F;

        // The brightest twentieth is clamped, or one light that almost touches a surface would decide alone.
        const float ceiling = levels[levels.size() - 1 - lit / 20];
        double remaining = 0.0;
        for (const float level : levels) remaining += std::min(level, ceiling);
        const double brightShare = remaining / 3;
        for (const float level : levels) {
            remaining -= std::min(level, ceiling);
            if (remaining <= brightShare) return level;
        }
        return ceiling;
    }

    /// The same for the lights alone. Where the samples miss their light, it is estimated from their strength.
    [[nodiscard]] float measureLights() const {
        const auto isUnlit = [&](const SurfaceSample& sample) { return materialOf(sample).unlit; };
        if (lights_.empty() || std::ranges::all_of(samples_, isUnlit)) return 0.0F;
        const float measured = measure(UniformSky{});
        return measured > 0.0F ? measured : estimateLights(pose_, lights_);
    }

    /// What each sample gives off by itself, in ascending order. An unlit colour is authored against a white of 1.
    [[nodiscard]] std::vector<float> emissions() const {
        std::vector<float> levels(samples_.size());
        std::ranges::transform(samples_, levels.begin(), [&](const SurfaceSample& sample) {
            return materialOf(sample).unlit ? 1.0F : largestOf(materialOf(sample).emission);
        });
        std::ranges::sort(levels);
        return levels;
    }

private:
    [[nodiscard]] const Material& materialOf(const SurfaceSample& sample) const {
        return pose_.scene().materials[sample.material];
    }

    [[nodiscard]] float irradiance(const SurfaceSample& sample, std::span<const SkyPatch> patches) const {
        glm::dvec2 frontAndBack(0.0);
        const auto add = [&](const glm::dvec3& toLight, double amount) {
            const double cosine = glm::dot(sample.normal, toLight);
            frontAndBack[cosine > 0.0 ? 0 : 1] += amount * std::abs(cosine);
        };
        for (const SkyPatch& patch : patches) add(patch.direction, patch.irradiance);
        for (const PlacedLight& placed : lights_) {
            const Light& light = *placed.light;
            if (light.type == LightType::Directional) {
                add(placed.backward, placed.strength);
                continue;
            }
            const double distance = glm::distance(placed.position, sample.position);
            if (distance == 0.0 || (light.range && distance > *light.range)) continue;
            const glm::dvec3 toLight = (placed.position - sample.position) / distance;
            const bool outsideCone =
                light.type == LightType::Spot && glm::dot(toLight, placed.backward) < std::cos(light.outerConeAngle);
            if (outsideCone) continue;
            add(toLight, double{placed.strength} * attenuation(pose_.falloff(), light, static_cast<float>(distance)));
        }
        return limited(materialOf(sample).doubleSided ? std::max(frontAndBack[0], frontAndBack[1]) : frontAndBack[0]);
    }

    Pose pose_;
    std::vector<PlacedLight> lights_;
    std::vector<SurfaceSample> samples_;
};

}  // namespace

float typicalIrradiance(const Scene& scene) {
    return LightMeter(scene).measureLights();
}

void settleAutomaticSky(Scene& scene) {
    if (!std::holds_alternative<AutomaticSky>(scene.sky)) return;
    if (std::ranges::any_of(scene.nodes, [](const Node& node) { return node.light.has_value(); })) {
        constexpr glm::vec3 shareOfLights{0.07F, 0.08F, 0.10F};
        scene.sky = UniformSky{shareOfLights * typicalIrradiance(scene) / pi};
    } else {
        constexpr glm::vec3 toSun{-0.45F, 0.75F, 0.5F};  // over the default camera's left shoulder
        scene.sky = daylightSky(toSun, 256);
        addSun(scene, toSun);
    }
}

float automaticExposure(const Scene& scene) {
    constexpr float displayedWhite = 0.9F;  // what a white surface shows under the typical irradiance
    const LightMeter meter(scene);
    // In a vast scene even a dim sky gives most of the light. Metering the lamps alone too keeps the areas that they
    // light from being overexposed.
    float white = std::max(meter.measure(scene.sky), meter.measureLights()) / (pi * displayedWhite);

    // Glowing surfaces count when they are most of the scene, or when nothing else is visible.
    const std::vector<float> emissions = meter.emissions();
    if (!emissions.empty()) white = white > 0.0F ? std::max(white, emissions[emissions.size() / 2]) : emissions.back();
    return std::isnormal(white) ? std::log2(1 / white) : 0.0F;
}

}  // namespace raygauge
