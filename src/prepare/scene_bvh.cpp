#include <algorithm>
#include <utility>

#include "base/parallel.hpp"
#include "prepare/bvh_builder.hpp"
#include "prepare/stages.hpp"

namespace raygauge {
namespace {

uint32_t classOf(const PackedMesh& mesh, uint32_t triangle) {
    uint32_t kind = 0;
    while (triangle >= mesh.classes[kind].end()) ++kind;
    return kind;
}

// A triangle in two leaves would dim a shadow ray twice, and the halves of a split one cannot be refitted.
BvhBuilder::Splits splitsFor(const PackedScene& packed, const PackedMesh& mesh) {
    const auto dims = [&](const Chunk& chunk) { return dimsShadows(packed.scene.materials[chunk.material]); };
    const auto chunks = chunksAt(packed.geometry, mesh.chunks);
    return mesh.deforms || std::ranges::any_of(chunks, dims) ? BvhBuilder::Splits::None : BvhBuilder::Splits::Spatial;
}

uint32_t childCount(const SceneBvh& bvh) {
    return static_cast<uint32_t>(bvh.children.size());
}

// Returns its levels.
std::vector<Range> append(SceneBvh& bvh, const Bvh& tree, uint32_t firstItem = 0) {
    Bvh placed = relocated(tree, childCount(bvh), firstItem);
    bvh.children.insert(bvh.children.end(), placed.children.begin(), placed.children.end());
    return std::move(placed.levels);
}

// The still instances keep the better tree that the CPU has time to build. If there are both kinds, a root joins them.
void addInstanceTrees(SceneBvh& bvh, const BvhBuilder& builder, const SceneState& state) {
    std::vector<Box> stillBoxes(state.instances().size());  // the builder leaves out the empty ones
    Box stillBounds;
    for (uint32_t i = 1; i < stillBoxes.size(); ++i) {
        if (!state.moves(i)) {
            stillBounds.grow(stillBoxes[i] = state.instanceBounds()[i]);
        } else if (!state.instanceBounds()[i].empty()) {
            bvh.movingInstances.push_back(i);
        }
    }
    Bvh still = builder.overBoxes(stillBoxes);
    for (shader::BvhChild& child : still.children) {
        if (isLeaf(child)) child.link = leafLink({still.items[leafItems(child).first], 1});
    }
    const Bvh moving = packedTree(static_cast<uint32_t>(bvh.movingInstances.size()), 1);
    bvh.instanceStack = 1 + std::max(still.stackSize, moving.stackSize);

    if (bvh.movingInstances.empty()) {
        append(bvh, still);
    } else if (stillBounds.empty()) {
        bvh.movingLevels = append(bvh, moving);
    } else {
        const auto stillRoot = shader::bvhWidth + static_cast<uint32_t>(moving.children.size());
        bvh.children = {{.link = shader::bvhWidth}, childAround(stillBounds, stillRoot), emptyChild, emptyChild};
        bvh.movingLevels = append(bvh, moving);
        bvh.movingLevels.insert(bvh.movingLevels.begin(), {0, 1});
        append(bvh, still);
    }
}

void addMeshTree(SceneBvh& bvh, Bvh tree, const PackedGeometry& geometry, uint32_t index) {
    const PackedMesh& mesh = geometry.meshes[index];
    if (mesh.deforms) {  // leaves room for the tree that takes its place when refits have degraded it
        const Bvh rebuilt = packedTree(mesh.triangles.count, shader::bvhLeafItems);
        tree.children.resize(std::max(tree.children.size(), rebuilt.children.size()), emptyChild);
        tree.stackSize = std::max(tree.stackSize, rebuilt.stackSize);
    }
    SceneBvh::MeshTree& placed = bvh.meshes[index];
    placed.root = childCount(bvh);
    placed.triangles = {static_cast<uint32_t>(bvh.triangles.size()), static_cast<uint32_t>(tree.items.size())};
    placed.levels = append(bvh, tree, placed.triangles.first);
    for (const uint32_t item : tree.items) {
        const uint32_t triangle = mesh.triangles.first + item;
        const auto [a, b, c] = cornersOf(geometry, triangle);
        bvh.triangles.push_back(
            {.a = a, .triangle = triangle, .b = b, .triangleClass = classOf(mesh, triangle), .c = c});
    }
    bvh.meshStack = std::max(bvh.meshStack, tree.stackSize);
}

}  // namespace

SceneBvh buildSceneBvh(const SceneState& state) {
    SceneBvh bvh;
    const BvhBuilder builder;
    addInstanceTrees(bvh, builder, state);

    const PackedGeometry& geometry = state.geometry();
    std::vector<Bvh> trees(geometry.meshes.size());
    parallelFor(trees.size(), [&](size_t i) {
        const PackedMesh& mesh = geometry.meshes[i];
        const auto corners = [&](uint32_t item) { return cornersOf(geometry, mesh.triangles.first + item); };
        trees[i] = builder.overTriangles(mesh.triangles.count, corners, splitsFor(state.packed(), mesh));
        if (mesh.deforms) trees[i] = inLevelOrder(trees[i]);
    });

    const auto addMeshTrees = [&](bool deforming) {
        for (uint32_t i = 0; i < trees.size(); ++i) {
            if (geometry.meshes[i].deforms == deforming) addMeshTree(bvh, std::move(trees[i]), geometry, i);
        }
    };
    bvh.meshes.resize(trees.size());
    addMeshTrees(true);
    bvh.refittedChildren = childCount(bvh);
    addMeshTrees(false);
    return bvh;
}

}  // namespace raygauge
