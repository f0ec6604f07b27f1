#include "pack/vertex_encoding.hpp"

#include <glm/packing.hpp>

#include "scene/deform.hpp"
#include "scene/linear_maps.hpp"

namespace raygauge {
namespace {

// Takes a direction of any length.
uint32_t octahedral(const glm::dvec3& direction) {
    const double size = std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z);
    if (size == 0.0) return shader::noNormal;
    const glm::vec2 square(glm::dvec2(direction) / size);
    if (direction.z >= 0.0) return glm::packSnorm2x16(square);
    return glm::packSnorm2x16(
        {std::copysign(1.0F - std::abs(square.y), square.x), std::copysign(1.0F - std::abs(square.x), square.y)});
}

}  // namespace

void appendVertices(Vertices& out, const Primitive& primitive, const Pose& pose, std::optional<uint32_t> node,
                    const glm::dmat4& transform) {
    const DeformedVertices deformed = node ? deform(pose, *node, primitive) : DeformedVertices{};
    const std::span positions(node ? deformed.positions : primitive.positions);
    const std::span normals(node ? deformed.normals : primitive.normals);
    const std::span tangents(node ? deformed.tangents : primitive.tangents);

    const glm::dmat3 linear(transform);
    const glm::dmat3 forNormals = normalTransform(linear);
    const bool mirrored = mirrors(linear);
    for (size_t i = 0; i < positions.size(); ++i) {
        shader::VertexAttributes attributes{.uv = glm::vec2(0.0F), .normal = shader::noNormal, .tangent = 0};
        if (!primitive.uvs[0].empty()) attributes.uv = primitive.uvs[0][i];
        if (!normals.empty()) attributes.normal = octahedral(forNormals * glm::dvec3(normals[i]));
        if (!tangents.empty()) {
            const bool flipped = (tangents[i].w < 0.0F) != mirrored;
            attributes.tangent = (octahedral(linear * glm::dvec3(tangents[i])) & ~1U) | (flipped ? 1U : 0U);
        }
        out.positions.push_back({glm::vec3(transform * glm::dvec4(positions[i], 1.0)), primitive.material});
        out.attributes.push_back(attributes);
    }
}

void appendExtras(std::vector<shader::VertexExtras>& out, const Primitive& primitive) {
    for (size_t i = 0; i < primitive.positions.size(); ++i) {
        const glm::vec4 color = primitive.colors.empty() ? glm::vec4(1.0F) : primitive.colors[i];
        out.push_back({.uv = primitive.uvs[1].empty() ? glm::vec2(0.0F) : primitive.uvs[1][i],
                       .color = {glm::packHalf2x16({color.r, color.g}), glm::packHalf2x16({color.b, color.a})}});
    }
}

}  // namespace raygauge
