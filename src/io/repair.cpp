#include "io/repair.hpp"

#include <glm/geometric.hpp>

#include "scene/validate.hpp"

namespace raygauge {
namespace {

bool normalizeInPlace(glm::vec3& direction) {
    const double length = glm::length(glm::dvec3(direction));
    const bool usable = length > 0.0 && std::isfinite(length);
    direction = usable ? glm::dvec3(direction) / length : glm::dvec3(0.0);
    return usable;
}

void repairNormals(Primitive& primitive) {
    bool allUsable = true;
    for (glm::vec3& normal : primitive.normals) allUsable &= normalizeInPlace(normal);
    if (allUsable) return;

    std::vector<glm::vec3> sums(primitive.normals.size(), glm::vec3(0.0F));
    for (size_t first = 0; first < primitive.indices.size(); first += 3) {
        const std::span corners(&primitive.indices[first], 3);
        const glm::vec3 origin = primitive.positions[corners[0]];
        const glm::vec3 area =
            glm::cross(primitive.positions[corners[1]] - origin, primitive.positions[corners[2]] - origin);
        for (const uint32_t vertex : corners) sums[vertex] += area;
    }
    for (size_t vertex = 0; vertex < sums.size(); ++vertex) {
        if (primitive.normals[vertex] != glm::vec3(0.0F)) continue;
        primitive.normals[vertex] = normalizeInPlace(sums[vertex]) ? sums[vertex] : glm::vec3(0, 0, 1);
    }
}

void repairTangents(Primitive& primitive) {
    bool allUsable = !primitive.normals.empty();
    for (glm::vec4& tangent : primitive.tangents) {
        glm::vec3 direction(tangent);
        allUsable &= normalizeInPlace(direction);
        tangent = glm::vec4(direction, tangent.w < 0.0F ? -1.0F : 1.0F);
    }
    if (!allUsable) primitive.tangents = {};
}

}  // namespace

void repairAttributes(Primitive& primitive) {
    repairNormals(primitive);
    repairTangents(primitive);
    for (std::vector<glm::vec2>& uvs : primitive.uvs) {
        for (glm::vec2& uv : uvs) {
            if (!isSane(uv)) uv = glm::vec2(0.0F);
        }
    }
    for (MorphTarget& target : primitive.targets) {
        if (primitive.normals.empty()) target.normals = {};
        if (primitive.tangents.empty()) target.tangents = {};
    }
}

}  // namespace raygauge
