#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <numbers>
#include <optional>
#include <string>

namespace raygauge {

enum class LightType : uint8_t { Point, Spot, Directional };

/// A KHR_lights_punctual light. It sits at its node's origin and shines along the node's -Z.
struct Light {
    std::string name;
    LightType type = LightType::Point;
    glm::vec3 color{1.0F};
    float intensity = 1.0F;
    std::optional<float> range;  ///< Metres, whatever the node's scale.
    float innerConeAngle = 0.0F;
    float outerConeAngle = std::numbers::pi_v<float> / 4;
    std::optional<float> radius;  ///< Of a point or spot light's ball, in metres. None takes Softness::lightRadius.
};

/// The sizes that the soft reference draws with. With all of them 0, its shadows and its sky are the sharp one's.
struct Softness {
    float lightRadius = 0.1F;      ///< Metres, for the point and spot lights that have no radius of their own.
    float sunAngle = 0.53F;        ///< Degrees across the disc of a directional light.
    float occlusionRadius = 1.0F;  ///< Only what is within so many metres hides the sky. It may be infinite.

    bool operator==(const Softness&) const = default;
};

inline constexpr float maxSunAngle = 180.0F;

enum class FalloffCurve : uint8_t { Gltf, Plateau, PlateauSmooth };

/// How a light with a range fades with distance. A light without one follows the inverse square under every curve.
struct Falloff {
    FalloffCurve curve = FalloffCurve::Gltf;
    float alpha = 0.6F;          ///< The plateau's knee, as a share of the range.
    float beta = 0.8F;           ///< Its value at the knee.
    float gamma = 0.2F;          ///< Its value at the range.
    bool absoluteGamma = false;  ///< Read gamma as a level of irradiance, not as a share of the intensity.
};

/// Throws InputError, naming the valid range, for a parameter outside it.
void validate(const Falloff& falloff);

/// The factor on a point or spot light's colour and intensity at this distance.
[[nodiscard]] float attenuation(const Falloff& falloff, const Light& light, float distance);

}  // namespace raygauge
