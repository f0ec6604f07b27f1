#pragma once

#include <cmath>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

// Transforms that may be singular: animators hide a part by scaling it to zero, and flatten one by scaling an axis.
namespace raygauge {

/// The inverse transpose times the determinant. Unlike the inverse, it exists for every matrix.
[[nodiscard]] inline glm::dmat3 cofactorsOf(const glm::dmat3& m) {
    return {glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])};
}

/// About the most that the transform enlarges an area.
[[nodiscard]] inline double areaScaleOf(const glm::dmat3& m) {
    const glm::dmat3 c = cofactorsOf(m);
    return std::sqrt(glm::dot(c[0], c[0]) + glm::dot(c[1], c[1]) + glm::dot(c[2], c[2]));
}

/// Whether the transform leaves no surface to see, because it maps everything to a line or a point.
[[nodiscard]] inline bool collapses(const glm::dmat3& m) {
    return areaScaleOf(m) == 0.0;
}

/// Whether the transform leaves no volume. After a rotation, the determinant of such a matrix is rounding noise.
[[nodiscard]] inline bool flattens(const glm::dmat3& m) {
    constexpr double thinnest = 1e-8;  // thickness over width
    const double area = areaScaleOf(m);
    return std::abs(glm::determinant(m)) <= thinnest * area * std::sqrt(area);
}

/// Whether the transform reverses the winding of triangles.
[[nodiscard]] inline bool mirrors(const glm::dmat3& m) {
    return glm::determinant(m) < 0.0 && !flattens(m);
}

/// Transforms normals, but not to unit length.
[[nodiscard]] inline glm::dmat3 normalTransform(const glm::dmat3& m) {
    return mirrors(m) ? -cofactorsOf(m) : cofactorsOf(m);
}

/// A quick test that most transforms pass. Those that do are left as they are by `invertible`.
[[nodiscard]] inline bool isPlainlyInvertible(const glm::dmat3& m) {
    const double determinant = glm::dot(m[0], glm::cross(m[1], m[2]));
    const double mostAreaScale = glm::dot(m[0], m[0]) + glm::dot(m[1], m[1]) + glm::dot(m[2], m[2]);
    return determinant * determinant > 1e-14 * mostAreaScale * mostAreaScale * mostAreaScale + 1e-70;
}

/// A matrix that draws the same picture and has an inverse, which rays need. What is flat gets a slight thickness,
/// and what has collapsed becomes a speck.
[[nodiscard]] inline glm::dmat4 invertible(const glm::dmat4& matrix) {
    constexpr double thickness = 1e-5;  // over width
    glm::dmat3 linear(matrix);
    // The cofactors of a flattening matrix map the direction that it loses to the normal of the plane that it keeps.
    if (flattens(linear) && !collapses(linear)) {
        linear += cofactorsOf(linear) * (thickness / std::sqrt(areaScaleOf(linear)));
    }
    if (std::abs(glm::determinant(linear)) <= 1e-36) linear = glm::dmat3(1e-12);
    glm::dmat4 result(linear);
    result[3] = matrix[3];
    return result;
}

}  // namespace raygauge
