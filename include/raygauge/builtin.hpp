#pragma once

#include <cstdint>
#include <optional>

#include "raygauge/scene.hpp"

namespace raygauge {

/// A colonnaded hall with coloured lights, a mirror, glass, foliage, a moving object and a moving light.
[[nodiscard]] Scene hallScene();

/// An amphitheatre that moves as a game does: skinned runners, tumbling dice, carried torches and sweeping spot lights.
[[nodiscard]] Scene arenaScene();

inline constexpr uint32_t minOrbitingTriangles = 12;
inline constexpr uint32_t maxOrbitingTriangles = 10'000'000;

struct MirrorSceneOptions {
    std::optional<uint32_t>
        triangles;               ///< The total of the orbiting models: exact, or the nearest in copies of `model`.
    std::optional<Scene> model;  ///< Orbits in place of the generated shapes.
    std::optional<Scene> mirrorModel;  ///< Stands at the centre, as a mirror, in place of the ball.
};

/// A sky, a mirror at the centre, and models that orbit it.
[[nodiscard]] Scene mirrorScene(const MirrorSceneOptions& options = {});

}  // namespace raygauge
