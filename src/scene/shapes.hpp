#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "raygauge/scene.hpp"

// Generated geometry, with normals and one set of UVs. UVs count metres unless a shape says otherwise.
namespace raygauge::shapes {

/// Faces the side from which `right` and `up`, its half sides, point that way. UVs run from 0 to 1, as over a picture.
[[nodiscard]] Primitive quad(const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up);

[[nodiscard]] Primitive box(const glm::vec3& min, const glm::vec3& max);

/// Samples `position` over the unit square, which also gives the UVs. The front is where u runs right and v runs up.
/// Normals are the surface's own, so `position` must be defined a little beyond the square.
[[nodiscard]] Primitive surface(uint32_t columns, uint32_t rows, const std::function<glm::dvec3(glm::dvec2)>& position);

/// Turns a profile of (radius, height) points, listed bottom up, about +Y. A point given twice makes a crease.
[[nodiscard]] Primitive lathe(std::span<const glm::vec2> profile, uint32_t segments);

[[nodiscard]] Primitive sphere(float radius, uint32_t segments);

/// A tube around a closed curve, which is given over 0 to 1 and must bend everywhere.
[[nodiscard]] Primitive tube(const std::function<glm::dvec3(double)>& curve, double radius, uint32_t segments,
                             uint32_t sides);

/// A ring about +Y.
[[nodiscard]] Primitive torus(double radius, double thickness, uint32_t segments, uint32_t sides);

/// Moves the vertices, keeping the front in front under a mirroring matrix too.
[[nodiscard]] Primitive transformed(Primitive shape, const glm::mat4& matrix);

/// Adds one of these shapes to another.
void append(Primitive& whole, const Primitive& part);

/// Replaces the UVs with the position in metres, seen along the axis nearest to each normal, so that walls line up.
void projectUvs(Primitive& shape);

/// Splits triangles of one of these shapes, without changing its surface, until there are this many.
void splitUntil(Primitive& shape, size_t triangles);

}  // namespace raygauge::shapes
