#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/vectors.hpp"
#include "io/formats.hpp"
#include "io/obj/materials.hpp"
#include "io/repair.hpp"

namespace raygauge {
namespace obj {
namespace {

/// The point that stored positions are relative to: the origin, unless the model is so far from it that floats would
/// lose its detail.
glm::dvec3 pivotOf(const Geometry& geometry) {
    constexpr double farAway = 16.0;  // times the model's size
    glm::dvec3 low(std::numeric_limits<double>::max());
    glm::dvec3 high = -low;
    for (const Corner& corner : geometry.corners) {
        low = glm::min(low, geometry.positions[corner.position]);
        high = glm::max(high, geometry.positions[corner.position]);
    }
    const glm::dvec3 centre = (low + high) / 2.0;
    return glm::length(centre) > farAway * glm::distance(low, high) ? centre : glm::dvec3(0.0);
}

template <typename Test>
bool anyCorner(const Geometry& geometry, const Part& part, const Test& test) {
    return std::ranges::any_of(part.faces, [&](uint32_t face) {
        const std::span<const Corner> corners = geometry.cornersOf(geometry.faces[face]);
        return std::ranges::any_of(corners, test);
    });
}

/// A primitive has normals at all its vertices or at none, so flat faces among smooth ones need their own.
void addFlatNormals(Geometry& geometry, const Part& part) {
    if (!anyCorner(geometry, part, [](const Corner& corner) { return corner.normal != absent; })) return;
    for (const uint32_t index : part.faces) {
        const Face& face = geometry.faces[index];
        const size_t flat = geometry.normals.size();
        for (Corner& corner : std::span(geometry.corners).subspan(face.firstCorner, face.cornerCount)) {
            if (corner.normal != absent) continue;
            if (geometry.normals.size() == flat)
                geometry.normals.emplace_back(unitOr(geometry.areaOf(face), {0, 0, 1}));
            corner.normal = static_cast<uint32_t>(flat);
        }
    }
}

/// Works out what OBJ leaves unsaid: which faces are one-sided, and their normals.
void completeFaces(Geometry& geometry) {
    const Points points = weldPositions(geometry);
    separateBackToBackFaces(geometry, points);
    addSmoothNormals(geometry, points);
    for (const Part& part : geometry.parts) addFlatNormals(geometry, part);
}

/// Returns the distinct corners, and appends each corner's place among them to `indices`. The hash is deliberately
/// weak, so that neighbouring corners fall into nearby buckets. A strong one misses the cache at every corner of a
/// large mesh.
std::vector<Corner> weld(std::span<const Corner> corners, std::vector<uint32_t>& indices) {
    std::vector<Corner> vertices;
    std::vector<uint32_t> firstInBucket(std::bit_ceil(corners.size() / 2), absent);
    std::vector<uint32_t> nextInBucket;
    indices.reserve(corners.size());
    for (const Corner& corner : corners) {
        uint32_t& first =
            firstInBucket[(corner.position + 3 * corner.uv + 5 * corner.normal) & (firstInBucket.size() - 1)];
        uint32_t vertex = first;
        while (vertex != absent && vertices[vertex] != corner) vertex = nextInBucket[vertex];
        if (vertex == absent) {
            vertex = static_cast<uint32_t>(vertices.size());
            vertices.push_back(corner);
            nextInBucket.push_back(std::exchange(first, vertex));
        }
        indices.push_back(vertex);
    }
    return vertices;
}

Primitive primitiveOf(const Geometry& geometry, const Part& part, const glm::dvec3& pivot) {
    std::vector<Corner> corners;
    for (const uint32_t face : part.faces) triangulate(geometry, geometry.faces[face], corners);

    Primitive primitive;
    const std::vector<Corner> vertices = weld(corners, primitive.indices);

    const bool hasUvs = anyCorner(geometry, part, [](const Corner& corner) { return corner.uv != absent; });
    for (const Corner& vertex : vertices) {
        primitive.positions.emplace_back(geometry.positions[vertex.position] - pivot);
        if (vertex.normal != absent) primitive.normals.push_back(geometry.normals[vertex.normal]);
        if (hasUvs) primitive.uvs[0].push_back(vertex.uv != absent ? geometry.uvs[vertex.uv] : glm::vec2(0.0F));
        if (!geometry.colors.empty()) primitive.colors.emplace_back(geometry.colors[vertex.position], 1.0F);
    }
    repairAttributes(primitive);
    return primitive;
}

/// Makes a node of each object, and a child of it of each of its groups.
class NodeTree {
public:
    NodeTree(Scene& scene, const glm::dvec3& pivot) : scene_(&scene), pivot_(pivot) {}

    Mesh& meshOf(const Part& part) {
        std::optional<uint32_t> parent;
        if (!part.object.empty() && !part.group.empty()) parent = nodeOf(part.object, "", std::nullopt);
        Node& node = scene_->nodes[nodeOf(part.object, part.group, parent)];
        if (!node.mesh) {
            node.mesh = static_cast<uint32_t>(scene_->meshes.size());
            scene_->meshes.push_back({.name = node.name});
        }
        return scene_->meshes[*node.mesh];
    }

private:
    uint32_t nodeOf(std::string_view object, std::string_view group, std::optional<uint32_t> parent) {
        const auto [known, isNew] = nodes_.try_emplace({object, group}, scene_->nodes.size());
        if (isNew) {
            scene_->nodes.push_back({.name = std::string(group.empty() ? object : group),
                                     .parent = parent,
                                     .transform = {.translation = parent ? glm::dvec3(0.0) : pivot_}});
        }
        return known->second;
    }

    Scene* scene_;
    glm::dvec3 pivot_;
    std::map<std::pair<std::string_view, std::string_view>, uint32_t> nodes_;
};

}  // namespace
}  // namespace obj

Scene parseObj(std::string_view text, const std::filesystem::path& file, const LoadOptions& options) {
    using namespace obj;
    require(!options.gltfScene, "only a glTF file has scenes to choose from");
    Geometry geometry = parseGeometry(text, options.warn);
    require(!geometry.faces.empty(), "there is nothing to draw: the file has no faces");
    completeFaces(geometry);
    Scene scene;
    const std::vector<uint32_t> materials = readMaterials(geometry, file, options.warn, scene);

    const glm::dvec3 pivot = pivotOf(geometry);
    std::vector<Primitive> primitives(geometry.parts.size());
    parallelFor(primitives.size(), [&](size_t part) {
        primitives[part] = primitiveOf(geometry, geometry.parts[part], pivot);
        primitives[part].material = materials[part];
    });

    NodeTree tree(scene, pivot);
    for (size_t part = 0; part < primitives.size(); ++part) {
        tree.meshOf(geometry.parts[part]).primitives.push_back(std::move(primitives[part]));
    }
    for (Node& node : scene.nodes) {
        if (node.name.empty()) node.name = file.stem().string();  // so that it can be picked by name
    }
    return scene;
}

}  // namespace raygauge
