#include "scene/tangents.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numeric>
#include <span>
#include <utility>

#include "base/parallel.hpp"
#include "base/vectors.hpp"

namespace raygauge {
namespace {

/// Rebuilds every attribute so that vertex i is what vertex sources[i] was.
void gatherVertices(Primitive& primitive, std::span<const uint32_t> sources) {
    const auto gather = [&]<typename Value>(std::vector<Value>& values) {
        if (values.empty()) return;
        std::vector<Value> gathered;
        gathered.reserve(sources.size());
        for (const uint32_t source : sources) gathered.push_back(values[source]);
        values = std::move(gathered);
    };
    gather(primitive.positions);
    gather(primitive.normals);
    gather(primitive.colors);
    for (auto& uvs : primitive.uvs) gather(uvs);
    for (auto& influences : primitive.influences) gather(influences);
    for (MorphTarget& target : primitive.targets) {
        gather(target.positions);
        gather(target.normals);
    }
}

glm::dvec3 edge(const Primitive& primitive, size_t fromCorner, size_t toCorner) {
    return glm::dvec3(primitive.positions[primitive.indices[toCorner]]) -
           glm::dvec3(primitive.positions[primitive.indices[fromCorner]]);
}

void addFlatNormals(Primitive& primitive) {
    gatherVertices(primitive, primitive.indices);
    std::iota(primitive.indices.begin(), primitive.indices.end(), 0U);
    for (size_t first = 0; first < primitive.indices.size(); first += 3) {
        const glm::dvec3 normal = glm::cross(edge(primitive, first, first + 1), edge(primitive, first, first + 2));
        primitive.normals.insert(primitive.normals.end(), 3, unitOr(normal, {0, 0, 1}));
    }
}

/// The directions on a triangle in which its normal map's red and green point. Zero where the UVs are degenerate.
struct MapAxes {
    glm::dvec3 right{0.0};
    glm::dvec3 up{0.0};
};

MapAxes mapAxes(const Primitive& primitive, const Texture& map, size_t first) {
    const std::vector<glm::vec2>& uvs = primitive.uvs[map.uvSet];
    if (uvs.empty()) return {};
    const auto uvEdge = [&](size_t corner) {
        const glm::dvec2 step = glm::dvec2(uvs[primitive.indices[corner]]) - glm::dvec2(uvs[primitive.indices[first]]);
        return glm::dmat3x2(map.transform) * glm::dvec3(step, 0.0);
    };
    const glm::dvec2 s = uvEdge(first + 1);
    const glm::dvec2 t = uvEdge(first + 2);
    const glm::dvec3 a = edge(primitive, first, first + 1);
    const glm::dvec3 b = edge(primitive, first, first + 2);
    const double orientation = glm::sign(s.x * t.y - t.x * s.y);
    // v grows down the image, so up is -dP/dv.
    return {.right = (a * t.y - b * s.y) * orientation, .up = (a * t.x - b * s.x) * orientation};
}

double cornerAngle(const Primitive& primitive, size_t first, size_t corner) {
    const glm::dvec3 a = edge(primitive, first + corner, first + (corner + 1) % 3);
    const glm::dvec3 b = edge(primitive, first + corner, first + (corner + 2) % 3);
    return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

glm::dvec3 anyPerpendicular(const glm::dvec3& normal) {
    const glm::dvec3 axis = std::abs(normal.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, -1);
    return glm::normalize(glm::cross(axis, normal));
}

/// As MikkTSpace does, averages the triangles' tangents in each vertex's tangent plane, weighted by corner angle.
void addTangents(Primitive& primitive, const Texture& map) {
    std::vector<uint32_t> sources(primitive.positions.size());
    std::iota(sources.begin(), sources.end(), 0U);
    std::vector<uint32_t> twin = sources;  // the copy of a vertex that has the other handedness, or itself
    std::vector<glm::vec4> sums(sources.size(), glm::vec4(0.0F));
    const auto normalAt = [&](uint32_t vertex) {
        return unitOr(glm::dvec3(primitive.normals[sources[vertex]]), {0, 0, 1});
    };

    std::vector<uint32_t> indices = primitive.indices;
    for (size_t first = 0; first < indices.size(); first += 3) {
        const MapAxes axes = mapAxes(primitive, map, first);
        for (size_t corner = 0; corner < 3; ++corner) {
            uint32_t& vertex = indices[first + corner];
            const glm::dvec3 normal = normalAt(vertex);
            const glm::dvec3 tangent = unitOr(axes.right - normal * glm::dot(normal, axes.right), glm::dvec3(0.0));
            if (tangent == glm::dvec3(0.0)) continue;
            const float handedness = glm::dot(glm::cross(normal, tangent), axes.up) < 0.0 ? -1.0F : 1.0F;
            if (sums[vertex].w == -handedness) {
                if (twin[vertex] == vertex) {
                    twin[vertex] = static_cast<uint32_t>(sources.size());
                    sources.push_back(vertex);
                    sums.emplace_back(0.0F);
                }
                vertex = twin[vertex];
            }
            const glm::vec3 share = tangent * cornerAngle(primitive, first, corner);
            sums[vertex] = glm::vec4(glm::vec3(sums[vertex]) + share, handedness);
        }
    }

    for (uint32_t vertex = 0; vertex < sums.size(); ++vertex) {
        const glm::vec3 tangent = unitOr(glm::dvec3(sums[vertex]), anyPerpendicular(normalAt(vertex)));
        sums[vertex] = glm::vec4(tangent, sums[vertex].w < 0.0F ? -1.0F : 1.0F);
    }
    if (sources.size() > primitive.positions.size()) gatherVertices(primitive, sources);
    primitive.indices = std::move(indices);
    primitive.tangents = std::move(sums);
}

}  // namespace

void generateMissingTangents(Scene& scene) {
    std::vector<std::pair<Primitive*, const Texture*>> pending;
    for (Mesh& mesh : scene.meshes) {
        for (Primitive& primitive : mesh.primitives) {
            const std::optional<Texture>& map = scene.materials[primitive.material].normalTexture;
            if (map && (primitive.tangents.empty() || primitive.normals.empty()))
                pending.emplace_back(&primitive, &*map);
        }
    }
    parallelFor(pending.size(), [&](size_t job) {
        const auto [primitive, map] = pending[job];
        for (MorphTarget& target : primitive->targets) target.tangents.clear();
        if (primitive->normals.empty()) addFlatNormals(*primitive);
        addTangents(*primitive, *map);
    });
}

}  // namespace raygauge
