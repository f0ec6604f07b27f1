#pragma once

#include <cstdint>

/// A scene or a file past any of these is refused with an InputError.
namespace raygauge::limits {

inline constexpr uint64_t triangles = 100'000'000;  ///< As stored: a mesh counts once, however many nodes show it.
inline constexpr uint64_t vertices = 3 * triangles;
inline constexpr uint64_t instances = 4'000'000;  ///< Each primitive counts once for each node that shows it.
inline constexpr uint64_t nodes = 8'000'000;
inline constexpr uint64_t nodeDepth = 100'000;
inline constexpr uint64_t lights = 262'144;
inline constexpr uint64_t materials = 1'000'000;
inline constexpr uint64_t images = 65'536;
inline constexpr uint64_t imageSide = 16'384;      ///< Pixels.
inline constexpr uint64_t texels = 4'294'967'296;  ///< Of all images together.
inline constexpr uint64_t joints = 65'536;         ///< Of one skin.
inline constexpr uint64_t jointsPerVertex = 32;
inline constexpr uint64_t morphTargets = 4'096;     ///< Of one mesh.
inline constexpr uint64_t keyValues = 500'000'000;  ///< The numbers in all animations together.
inline constexpr uint64_t polygonCorners = 10'000;  ///< Of one OBJ face.
inline constexpr uint64_t fileBytes = 17'179'869'184;

/// Of any coordinate or factor. Its square still fits a float.
inline constexpr double magnitude = 1e15;

}  // namespace raygauge::limits
