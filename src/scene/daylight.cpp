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
constexpr glm::vec3 seaColor{0.02F, 0.11F, 0.17F};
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

glm::vec3 plainRadiance(const glm::vec3& direction) {
    const float damp = fractalNoise(2.5F * onLayer(direction, 0.06F), 3);
    const glm::vec3 land = glm::mix(earthColor, dampColor, damp) * (1.0F + 0.4F * direction.y);
    const float haze = 0.5F * std::exp(60.0F * direction.y) + 0.5F * std::exp(12.0F * direction.y);
    return glm::mix(land, hazeColor, haze);
}

/// The sea: a reflection of the sky in long, low waves.
glm::vec3 seaRadiance(const glm::vec3& direction, const glm::vec3& toSun) {
    const float depression = -direction.y;
    const glm::vec2 place = onLayer(direction, 0.05F);
    const float wave =
        (fractalNoise(glm::vec2(3.0F, 8.0F) * place, 3) - 0.5F) * glm::smoothstep(0.02F, 0.25F, depression);
    const float rise = glm::clamp(depression + 0.16F * wave, 0.0F, 1.0F);
    const glm::vec3 mirrored = skyRadiance(glm::normalize(glm::vec3(direction.x, rise, direction.z)), toSun);
    return glm::mix(seaColor, mirrored, 0.12F + 0.7F * std::pow(1.0F - rise, 5.0F));
}

}  // namespace

CubeSky daylightSky(const glm::vec3& toSun, uint32_t size, Ground ground) {
    const glm::vec3 sun = glm::normalize(toSun);
    return paintCube(size, [&](uint32_t face, glm::vec2 uv) {
        const glm::vec3 direction = cubeDirection(face, uv);
        if (direction.y > 0.0F) return skyRadiance(direction, sun);
        return ground == Ground::Sea ? seaRadiance(direction, sun) : plainRadiance(direction);
    });
}

void addSun(Scene& scene, const glm::vec3& toSun) {
    addLight(scene, {.name = "sun", .type = LightType::Directional, .color = sunColor, .intensity = sunIrradiance},
             {.transform = aimed({0, 0, 0}, -toSun)});
}

}  // namespace raygauge
