#include "scene/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/matrix.hpp>
#include <glm/vector_relational.hpp>

#include "base/angles.hpp"
#include "base/vectors.hpp"
#include "scene/linear_maps.hpp"

namespace raygauge::shapes {
namespace {

uint32_t addVertex(Primitive& shape, const glm::vec3& position, const glm::vec3& normal, const glm::vec2& uv) {
    shape.positions.push_back(position);
    shape.normals.push_back(normal);
    shape.uvs[0].push_back(uv);
    return static_cast<uint32_t>(shape.positions.size() - 1);
}

/// Leaves out a triangle with two corners in one place, as at a pole or a crease.
void addTriangle(Primitive& shape, uint32_t a, uint32_t b, uint32_t c) {
    const std::vector<glm::vec3>& at = shape.positions;
    if (at[a] != at[b] && at[b] != at[c] && at[c] != at[a]) shape.indices.insert(shape.indices.end(), {a, b, c});
}

/// Joins vertices that were added in rows of `columns` + 1, from the bottom left.
void joinGrid(Primitive& shape, uint32_t columns) {
    const uint32_t stride = columns + 1;
    for (uint32_t corner = 0; corner + stride < shape.positions.size(); ++corner) {
        if (corner % stride == columns) continue;
        addTriangle(shape, corner, corner + 1, corner + stride + 1);
        addTriangle(shape, corner, corner + stride + 1, corner + stride);
    }
}

/// Exactly the same at 0 and at 1, so that seams close.
glm::dvec2 onCircle(double share) {
    const double angle = fullTurn * glm::fract(share);
    return {std::sin(angle), std::cos(angle)};
}

uint32_t addMean(Primitive& shape, std::span<const uint32_t> vertices) {
    const auto mean = [&]<typename Vector>(const std::vector<Vector>& values) {
        Vector sum(0.0F);
        for (const uint32_t vertex : vertices) sum += values[vertex];
        return sum / static_cast<float>(vertices.size());
    };
    return addVertex(shape, mean(shape.positions), glm::normalize(mean(shape.normals)), mean(shape.uvs[0]));
}

}  // namespace

Primitive quad(const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up) {
    Primitive shape;
    const glm::vec3 normal = glm::normalize(glm::cross(right, up));
    for (const float y : {-1.0F, 1.0F}) {
        for (const float x : {-1.0F, 1.0F})
            addVertex(shape, centre + x * right + y * up, normal, {(1 + x) / 2, (1 - y) / 2});
    }
    joinGrid(shape, 1);
    return shape;
}

Primitive box(const glm::vec3& min, const glm::vec3& max) {
    Primitive shape;
    const glm::mat3 axes(1.0F);
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {-1.0F, 1.0F}) {
            append(shape, quad(side * axes[axis], side * axes[(axis + 1) % 3], axes[(axis + 2) % 3]));
        }
    }
    for (glm::vec3& corner : shape.positions) corner = glm::mix(min, max, glm::greaterThan(corner, glm::vec3(0.0F)));
    projectUvs(shape);
    return shape;
}

Primitive surface(uint32_t columns, uint32_t rows, const std::function<glm::dvec3(glm::dvec2)>& position) {
    constexpr glm::dvec2 stepU{1e-4, 0.0};
    constexpr glm::dvec2 stepV{0.0, 1e-4};
    Primitive shape;
    for (uint32_t row = 0; row <= rows; ++row) {
        for (uint32_t column = 0; column <= columns; ++column) {
            const glm::dvec2 uv = glm::dvec2(column, row) / glm::dvec2(columns, rows);
            const glm::dvec3 normal =
                glm::cross(position(uv + stepU) - position(uv - stepU), position(uv + stepV) - position(uv - stepV));
            addVertex(shape, position(uv), unitOr(normal, {0, 1, 0}), uv);
        }
    }
    joinGrid(shape, columns);
    return shape;
}

Primitive lathe(std::span<const glm::vec2> profile, uint32_t segments) {
    const auto girth =
        static_cast<float>(fullTurn * std::ranges::max(profile, {}, [](glm::vec2 point) { return point.x; }).x);
    Primitive shape;
    float travelled = 0.0F;
    for (size_t row = 0; row < profile.size(); ++row) {
        const glm::vec2 point = profile[row];
        const glm::vec3 arriving(point - profile[row == 0 ? 0 : row - 1], 0.0F);
        const glm::vec3 leaving(profile[std::min(row + 1, profile.size() - 1)] - point, 0.0F);
        glm::vec3 along = unitOr(unitOr(arriving, {}) + unitOr(leaving, {}), {0, 1, 0});
        if (point.x == 0.0F) along = {std::copysign(1.0F, along.x), 0, 0};
        travelled += glm::length(arriving);
        for (uint32_t column = 0; column <= segments; ++column) {
            const float share = static_cast<float>(column) / static_cast<float>(segments);
            const glm::vec2 out = onCircle(share);
            addVertex(shape, {point.x * out.x, point.y, point.x * out.y}, {along.y * out.x, -along.x, along.y * out.y},
                      {share * girth, -travelled});
        }
    }
    joinGrid(shape, segments);
    return shape;
}

Primitive sphere(float radius, uint32_t segments) {
    const uint32_t rings = segments / 2;
    std::vector<glm::vec2> profile(rings + 1, {0.0F, radius});
    for (uint32_t ring = 0; ring < rings; ++ring)
        profile[ring] = onCircle(0.5 * ring / rings) * glm::dvec2(radius, -radius);
    return lathe(profile, segments);
}

Primitive tube(const std::function<glm::dvec3(double)>& curve, double radius, uint32_t segments, uint32_t sides) {
    return surface(segments, sides, [&](glm::dvec2 uv) {
        constexpr double step = 1e-3;
        const double share = glm::fract(uv.x);
        const glm::dvec3 centre = curve(share);
        const glm::dvec3 arriving = centre - curve(share - step);
        const glm::dvec3 leaving = curve(share + step) - centre;
        const glm::dvec3 up = glm::normalize(glm::cross(arriving, leaving));
        const glm::dvec3 out = glm::normalize(glm::cross(arriving + leaving, up));
        const glm::dvec2 around = radius * onCircle(uv.y);
        return centre + around.x * up + around.y * out;
    });
}

Primitive torus(double radius, double thickness, uint32_t segments, uint32_t sides) {
    const auto circle = [&](double share) {
        const glm::dvec2 point = radius * onCircle(share);
        return glm::dvec3(point.x, 0.0, point.y);
    };
    return tube(circle, thickness, segments, sides);
}

Primitive transformed(Primitive shape, const glm::mat4& matrix) {
    const glm::mat3 linear(matrix);
    const glm::dmat3 forNormals = normalTransform(linear);
    const float handedness = mirrors(linear) ? -1.0F : 1.0F;
    for (glm::vec3& position : shape.positions) position = matrix * glm::vec4(position, 1.0F);
    for (glm::vec3& normal : shape.normals) normal = unitOr(forNormals * glm::dvec3(normal), glm::dvec3(normal));
    for (glm::vec4& tangent : shape.tangents) {
        tangent = glm::vec4(unitOr(linear * glm::vec3(tangent), {1, 0, 0}), handedness * tangent.w);
    }
    if (handedness < 0.0F) std::ranges::reverse(shape.indices);
    return shape;
}

void append(Primitive& whole, const Primitive& part) {
    const auto first = static_cast<uint32_t>(whole.positions.size());
    for (const uint32_t index : part.indices) whole.indices.push_back(first + index);
    for (size_t vertex = 0; vertex < part.positions.size(); ++vertex) {
        addVertex(whole, part.positions[vertex], part.normals[vertex], part.uvs[0][vertex]);
    }
}

void projectUvs(Primitive& shape) {
    for (size_t vertex = 0; vertex < shape.positions.size(); ++vertex) {
        const glm::vec3 at = shape.positions[vertex];
        const glm::vec3 facing = glm::abs(shape.normals[vertex]);
        const bool level = facing.y == largestOf(facing);
        shape.uvs[0][vertex] = level ? glm::vec2(at.x, at.z) : glm::vec2(facing.x > facing.z ? at.z : at.x, -at.y);
    }
}

void splitUntil(Primitive& shape, size_t triangles) {
    for (size_t first = 0; shape.indices.size() / 3 < triangles; first += 3) {
        const std::array corners{shape.indices[first], shape.indices[first + 1], shape.indices[first + 2]};
        // A new vertex inside a triangle adds two triangles. To add just one, for an odd remainder, an edge is split.
        const bool inside = shape.indices.size() / 3 + 2 <= triangles;
        const uint32_t middle = addMean(shape, std::span(corners).subspan(inside ? 0 : 1));
        shape.indices[first + 2] = middle;
        addTriangle(shape, corners[2], corners[0], middle);
        if (inside) addTriangle(shape, corners[1], corners[2], middle);
    }
}

}  // namespace raygauge::shapes
