#include "trace/scene_bvh.hpp"

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"

namespace raygauge {
namespace {

// `positions` holds the vertices from `firstVertex` on.
TriangleCorners cornersOf(const PackedGeometry& geometry, uint32_t triangle,
                          std::span<const shader::VertexPosition> positions, uint32_t firstVertex) {
    const auto corner = [&](size_t i) {
        return positions[geometry.indices[size_t{3} * triangle + i] - firstVertex].position;
    };
    return {corner(0), corner(1), corner(2)};
}

uint32_t classOf(const PackedMesh& mesh, uint32_t triangle) {
    uint32_t kind = 0;
    while (triangle >= mesh.classes[kind].end()) ++kind;
    return kind;
}

// A triangle in two leaves would dim a shadow ray twice, and the halves of a split one cannot be refitted.
BvhBuilder::Splits splitsFor(const PackedScene& packed, const PackedMesh& mesh) {
    const auto dims = [&](const Chunk& chunk) { return dimsShadows(packed.scene.materials[chunk.material]); };
    const auto chunks = std::span(packed.geometry.chunks).subspan(mesh.chunks.first, mesh.chunks.count);
    return mesh.deforms || std::ranges::any_of(chunks, dims) ? BvhBuilder::Splits::None : BvhBuilder::Splits::Spatial;
}

void addInstanceTree(SceneBvh& bvh, const BvhBuilder& builder, const SceneState& state) {
    Bvh tree = builder.overBoxes(state.instanceBounds().subspan(1));
    for (shader::BvhChild& child : tree.children) {
        if (isLeaf(child)) child.link = leafLink({1 + tree.items[leafItems(child).first], 1});
    }
    bvh.children = std::move(tree.children);
    bvh.instanceTree = {0, static_cast<uint32_t>(bvh.children.size())};
    bvh.instanceStack = tree.stackSize;
}

void addMeshTree(SceneBvh& bvh, const Bvh& tree, const PackedGeometry& geometry, const PackedMesh& mesh) {
    const SceneBvh::MeshTree placed{
        {static_cast<uint32_t>(bvh.children.size()), static_cast<uint32_t>(tree.children.size())},
        {static_cast<uint32_t>(bvh.triangles.size()), static_cast<uint32_t>(tree.items.size())}};
    for (shader::BvhChild child : tree.children) {
        if (isLeaf(child)) {
            child.link += placed.triangles.first << shader::bvhCountBits;
        } else if (!isEmpty(child)) {
            child.link += placed.children.first;
        }
        bvh.children.push_back(child);
    }
    for (const uint32_t item : tree.items) {
        const uint32_t triangle = mesh.triangles.first + item;
        const auto [a, b, c] = cornersOf(geometry, triangle, geometry.vertices.positions, 0);
        bvh.triangles.push_back(
            {.a = a, .triangle = triangle, .b = b, .triangleClass = classOf(mesh, triangle), .c = c});
    }
    bvh.meshes.push_back(placed);
    bvh.meshStack = std::max(bvh.meshStack, tree.stackSize);
}

}  // namespace

SceneBvh buildSceneBvh(const SceneState& state) {
    SceneBvh bvh;
    const BvhBuilder builder;
    addInstanceTree(bvh, builder, state);

    const PackedGeometry& geometry = state.geometry();
    std::vector<Bvh> trees(geometry.meshes.size());
    parallelFor(trees.size(), [&](size_t i) {
        const PackedMesh& mesh = geometry.meshes[i];
        const auto corners = [&](uint32_t item) {
            return cornersOf(geometry, mesh.triangles.first + item, geometry.vertices.positions, 0);
        };
        trees[i] = builder.overTriangles(mesh.triangles.count, corners, splitsFor(state.packed(), mesh));
    });
    for (size_t i = 0; i < trees.size(); ++i)
        addMeshTree(bvh, std::exchange(trees[i], {}), geometry, geometry.meshes[i]);
    return bvh;
}

void refitMesh(SceneBvh& bvh, const PackedGeometry& geometry, const SceneState::DeformedMesh& deformed) {
    const SceneBvh::MeshTree& tree = bvh.meshes[deformed.mesh];
    refit(bvh.children, tree.children, [&](uint32_t item) {
        shader::BvhTriangle& triangle = bvh.triangles[item];
        const auto [a, b, c] = cornersOf(geometry, triangle.triangle, deformed.vertices.positions,
                                         geometry.meshes[deformed.mesh].vertices.first);
        triangle.a = a, triangle.b = b, triangle.c = c;
        return Box{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))};
    });
}

}  // namespace raygauge
