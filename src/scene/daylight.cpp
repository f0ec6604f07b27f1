#include "scene/daylight.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "scene/assemble.hpp"
#include "scene/cube_faces.hpp"
#include "scene/noise.hpp"

namespace raygauge {
namespace {

// Bright enough that a scene needs about no exposure, so emissive and unlit colours look as they were authored.
constexpr float sunIrradiance = 2.2F;
constexpr glm::vec3 sunColor{1.0F, 0.94F, 0.84F};
constexpr glm::vec3 zenithColor{0.13F, 0.27F, 0.60F};
constexpr glm::vec3 hazeColor{0.62F, 0.68F, 0.76F};
constexpr glm::vec3 cloudColor{0.88F, 0.86F, 0.83F};
constexpr glm::vec3 cloudShade{0.56F, 0.59F, 0.66F};
constexpr glm::vec3 earthColor{0.235F, 0.21F, 0.18F};
constexpr glm::vec3 dampColor{0.185F, 0.175F, 0.155F};

/// Where a direction meets a layer overhead or underfoot that curves away at the horizon.
glm::vec2 onLayer(const glm::vec3& direction, float curvature) {
    return glm::vec2(direction.x, direction.z) / (std::abs(direction.y) + curvature);
}

glm::vec3 skyRadiance(const glm::vec3& direction, const glm::vec3& toSun) {
    const glm::vec3 clear = glm::mix(zenithColor, hazeColor, std::exp(-4.5F * direction.y));
    const float density = fractalNoise(2.2F * onLayer(direction, 0.18F) + 11.0F, 4);
    const glm::vec3 cloud = glm::mix(cloudColor, cloudShade, glm::smoothstep(0.64F, 0.88F, density));
    const float cover = glm::smoothstep(0.53F, 0.70F, density) * glm::smoothstep(0.0F, 0.16F, direction.y);
    const float glow = 0.03F * direction.y / (1.015F - glm::dot(direction, toSun));
    return glm::mix(clear, cloud, cover) + glow * sunColor;
}

glm::vec3 groundRadiance(const glm::vec3& direction) {
    const float damp = fractalNoise(2.5F * onLayer(direction, 0.06F), 3);
    const glm::vec3 land = glm::mix(earthColor, dampColor, damp) * (1.0F + 0.4F * direction.y);
    const float haze = 0.5F * std::exp(60.0F * direction.y) + 0.5F * std::exp(12.0F * direction.y);
    return glm::mix(land, hazeColor, haze);
}

}  // namespace

CubeSky daylightSky(const glm::vec3& toSun, uint32_t size) {
    const glm::vec3 sun = glm::normalize(toSun);
    return paintCube(size, [&](uint32_t face, glm::vec2 uv) {
        const glm::vec3 direction = cubeDirection(face, uv);
        return direction.y > 0.0F ? skyRadiance(direction, sun) : groundRadiance(direction);
    });
}

void addSun(Scene& scene, const glm::vec3& toSun) {
    addLight(scene, {.name = "sun", .type = LightType::Directional, .color = sunColor, .intensity = sunIrradiance},
             {.transform = aimed({0, 0, 0}, -toSun)});
}

}  // namespace raygauge
