#include <meshoptimizer.h>

#include <algorithm>
#include <map>

#include "pack/vertex_encoding.hpp"
#include "prepare/stages.hpp"
#include "raygauge/view.hpp"
#include "scene/deform.hpp"
#include "scene/linear_maps.hpp"

namespace raygauge {
namespace {

// One tree traces faster than many, so a repeated mesh is copied into the merged one while that costs little memory.
constexpr uint64_t maxCopiedPerMesh = 32'768;
constexpr uint64_t maxCopiedInAll = 262'144;

// A primitive as one node shows it.
struct Piece {
    const Primitive* primitive = nullptr;
    uint32_t node = 0;
    uint32_t triangleClass = 0;
    uint32_t firstVertex = 0;
    bool mirrored = false;
};

bool hasOwnVertices(const Scene& scene, const Node& node) {
    const auto morphs = [](const Primitive& primitive) { return !primitive.targets.empty(); };
    return node.skin || (node.mesh && std::ranges::any_of(scene.meshes[*node.mesh].primitives, morphs));
}

bool needsExtras(const Mesh& mesh) {
    return std::ranges::any_of(mesh.primitives,
                               [](const Primitive& p) { return !p.colors.empty() || !p.uvs[1].empty(); });
}

uint64_t triangleCount(const Mesh& mesh) {
    uint64_t count = 0;
    for (const Primitive& primitive : mesh.primitives) count += primitive.indices.size() / 3;
    return count;
}

const Mesh& meshOf(const Scene& scene, uint32_t node) {
    return scene.meshes[scene.nodes[node].mesh.value()];  // NOLINT(*-unchecked-optional-access): only drawn nodes
}

struct Grouping {
    std::vector<uint32_t> merged;
    std::vector<std::vector<uint32_t>> instanced;  // nodes that share vertices
};

Grouping groupNodes(const Pose& pose) {
    const Scene& scene = pose.scene();
    Grouping grouping;
    std::vector<std::vector<uint32_t>> still(scene.meshes.size());
    std::vector<std::vector<uint32_t>> instanced(scene.meshes.size());
    for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
        const Node& node = scene.nodes[index];
        if (!node.mesh) continue;
        const bool changes = pose.moves(index) || pose.deforms(index);
        if (!hasOwnVertices(scene, node)) {
            (changes ? instanced : still)[*node.mesh].push_back(index);
        } else if (changes) {
            grouping.instanced.push_back({index});
        } else {
            grouping.merged.push_back(index);
        }
    }

    uint64_t copied = 0;
    for (size_t mesh = 0; mesh < scene.meshes.size(); ++mesh) {
        const uint64_t copies = (std::max<size_t>(still[mesh].size(), 1) - 1) * triangleCount(scene.meshes[mesh]);
        const bool merge = copies <= maxCopiedPerMesh && copied + copies <= maxCopiedInAll;
        if (merge) copied += copies;
        std::vector<uint32_t>& group = merge ? grouping.merged : instanced[mesh];
        group.insert(group.end(), still[mesh].begin(), still[mesh].end());
        if (!instanced[mesh].empty()) grouping.instanced.push_back(std::move(instanced[mesh]));
    }
    return grouping;
}

class GeometryPacker {
public:
    explicit GeometryPacker(const Pose& pose)
        : pose_(pose), scene_(pose.scene()), extras_(std::ranges::any_of(scene_.meshes, needsExtras)) {}

    PackedGeometry pack() && {
        const Bounds bounds = worldBounds(pose_);
        out_.origin = 0.5 * (bounds.min + bounds.max);
        const Grouping grouping = groupNodes(pose_);

        std::vector<Piece> pieces;
        for (const uint32_t node : grouping.merged) {
            addVertices(pieces, node, recentred(worldFromMesh(pose_, node), out_.origin));
        }
        addMesh(std::move(pieces), std::array{0U});

        for (const std::vector<uint32_t>& nodes : grouping.instanced) {
            pieces = {};
            addVertices(pieces, nodes.front(), glm::dmat4(1.0));
            addMesh(std::move(pieces), nodes);
            if (pose_.deforms(nodes.front())) makeDeformable(out_.meshes.back(), nodes.front());
        }
        return std::move(out_);
    }

private:
    // A crowd of one character shares its rest mesh.
    void makeDeformable(PackedMesh& mesh, uint32_t node) {
        const auto [known, isNew] =
            restMeshes_.try_emplace({&meshOf(scene_, node), scene_.nodes[node].skin.has_value()},
                                    static_cast<uint32_t>(out_.restMeshes.size()));
        if (isNew) out_.restMeshes.emplace_back(pose_, node, out_.restRows);
        mesh.deforms = true;
        mesh.rest = known->second;
    }

    void addVertices(std::vector<Piece>& pieces, uint32_t node, const glm::dmat4& transform) {
        const auto deformedBy = hasOwnVertices(scene_, scene_.nodes[node]) ? std::optional(node) : std::nullopt;
        for (const Primitive& primitive : meshOf(scene_, node).primitives) {
            pieces.push_back({.primitive = &primitive,
                              .node = node,
                              .triangleClass = triangleClass(scene_.materials[primitive.material]),
                              .firstVertex = vertexCount(),
                              .mirrored = mirrors(transform)});
            appendVertices(out_.vertices, primitive, pose_, deformedBy, transform);
            if (extras_) appendExtras(out_.extras, primitive);
        }
    }

    void addMesh(std::vector<Piece> pieces, std::span<const uint32_t> nodes) {
        PackedMesh mesh;
        mesh.vertices.first = out_.meshes.empty() ? 0 : out_.meshes.back().vertices.end();
        mesh.vertices.count = vertexCount() - mesh.vertices.first;
        mesh.triangles.first = trianglesSoFar();
        mesh.chunks.first = static_cast<uint32_t>(out_.chunks.size());

        std::ranges::stable_sort(
            pieces, {}, [](const Piece& piece) { return std::pair(piece.triangleClass, piece.primitive->material); });
        auto piece = pieces.begin();
        for (uint32_t kind = 0; kind < shader::triangleClassCount; ++kind) {
            const uint32_t first = trianglesSoFar();
            for (; piece != pieces.end() && piece->triangleClass == kind; ++piece) addTriangles(*piece);
            mesh.classes[kind] = {first, trianglesSoFar() - first};
        }
        mesh.triangles.count = trianglesSoFar() - mesh.triangles.first;
        mesh.chunks.count = static_cast<uint32_t>(out_.chunks.size()) - mesh.chunks.first;
        for (const Chunk& chunk : chunksAt(out_, mesh.chunks)) mesh.bounds.grow(chunk.bounds);

        mesh.instances = {static_cast<uint32_t>(out_.instances.size()), static_cast<uint32_t>(nodes.size())};
        for (const uint32_t node : nodes) out_.instances.push_back({static_cast<uint32_t>(out_.meshes.size()), node});
        out_.meshes.push_back(mesh);
    }

    void addTriangles(const Piece& piece) {
        const Primitive& primitive = *piece.primitive;
        std::vector<uint32_t> indices = primitive.indices;
        const auto count = static_cast<uint32_t>(indices.size() / 3);
        if (count > chunkTriangles) {
            meshopt_spatialSortTriangles(indices.data(), primitive.indices.data(), indices.size(),
                                         &primitive.positions[0].x, primitive.positions.size(), sizeof(glm::vec3));
        }
        for (uint32_t first = 0; first < count; first += chunkTriangles) {
            Chunk chunk{.triangles = {trianglesSoFar(), std::min(chunkTriangles, count - first)},
                        .material = primitive.material,
                        .triangleClass = piece.triangleClass,
                        .node = piece.node};
            for (size_t triangle = first; triangle < first + chunk.triangles.count; ++triangle) {
                // A mirroring transform would turn the front face away.
                if (piece.mirrored) std::swap(indices[3 * triangle + 1], indices[3 * triangle + 2]);
                for (size_t corner = 0; corner < 3; ++corner) {
                    out_.indices.push_back(piece.firstVertex + indices[3 * triangle + corner]);
                    chunk.bounds.grow(out_.vertices.positions[out_.indices.back()].position);
                }
            }
            out_.chunks.push_back(chunk);
        }
    }

    [[nodiscard]] uint32_t vertexCount() const { return static_cast<uint32_t>(out_.vertices.positions.size()); }
    [[nodiscard]] uint32_t trianglesSoFar() const { return static_cast<uint32_t>(out_.indices.size() / 3); }

    const Pose& pose_;
    const Scene& scene_;
    bool extras_;
    std::map<std::pair<const Mesh*, bool>, uint32_t> restMeshes_;  // by mesh, and whether it is skinned
    PackedGeometry out_;
};

}  // namespace

PackedGeometry packGeometry(const Pose& pose) {
    return GeometryPacker(pose).pack();
}

}  // namespace raygauge
