#include <algorithm>

#include "base/parallel.hpp"
#include "trace/bvh.hpp"
#include "trace/tracer.hpp"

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

// Two levels: a tree for each mesh, and one over the placed instances. The merged geometry is outside the latter, so
// that most rays never need a transform.
class BvhTracer final : public Tracer {
public:
    BvhTracer(gpu::Commands& setup, const SceneState& state) {
        const BvhBuilder builder;
        addInstanceTree(builder, state);

        const PackedGeometry& geometry = state.geometry();
        std::vector<Bvh> trees(geometry.meshes.size());
        parallelFor(trees.size(), [&](size_t i) {
            const PackedMesh& mesh = geometry.meshes[i];
            const auto corners = [&](uint32_t item) {
                return cornersOf(geometry, mesh.triangles.first + item, geometry.vertices.positions, 0);
            };
            trees[i] = builder.overTriangles(mesh.triangles.count, corners, splitsFor(state.packed(), mesh));
        });
        std::vector<uint32_t> roots;
        for (size_t i = 0; i < trees.size(); ++i) {
            addMeshTree(std::exchange(trees[i], {}), geometry, geometry.meshes[i]);
            roots.push_back(meshes_.back().children.first);
        }

        childBuffer_ = setup.createBuffer(children_);
        triangleBuffer_ = setup.createBuffer(triangles_);
        rootBuffer_ = setup.createBuffer(roots);
        if (!state.dynamic()) {
            children_ = {};
            triangles_ = {};
        }
    }

    void expose(shader::Addresses& addresses, std::vector<gpu::Binding>& /*bindings*/,
                std::span<uint32_t> constants) const override {
        addresses.bvhChildren = childBuffer_.addressWords();
        addresses.bvhTriangles = triangleBuffer_.addressWords();
        addresses.meshTable = rootBuffer_.addressWords();
        constants[shader::constantMeshStack] = meshStack_;
        constants[shader::constantInstanceStack] = instanceStack_;
    }

    void refit(gpu::Commands& commands, const SceneState& state) override {
        for (const SceneState::DeformedMesh& deformed : state.changes().deformed)
            refitMesh(commands, state.geometry(), deformed);
        raygauge::refit(children_, instanceTree_, [&](uint32_t instance) { return state.instanceBounds()[instance]; });
        commands.upload(childBuffer_, std::span(children_).first(instanceTree_.count));
        commands.barrier(gpu::Use::TransferWrite, gpu::Use::SceneRead);
    }

private:
    struct MeshTree {
        Range children;
        Range triangles;
    };

    void addInstanceTree(const BvhBuilder& builder, const SceneState& state) {
        Bvh tree = builder.overBoxes(state.instanceBounds().subspan(1));
        for (shader::BvhChild& child : tree.children) {
            if (isLeaf(child)) child.link = leafLink({1 + tree.items[leafItems(child).first], 1});
        }
        children_ = std::move(tree.children);
        instanceTree_ = {0, static_cast<uint32_t>(children_.size())};
        instanceStack_ = tree.stackSize;
    }

    void addMeshTree(const Bvh& tree, const PackedGeometry& geometry, const PackedMesh& mesh) {
        const MeshTree placed{{static_cast<uint32_t>(children_.size()), static_cast<uint32_t>(tree.children.size())},
                              {static_cast<uint32_t>(triangles_.size()), static_cast<uint32_t>(tree.items.size())}};
        for (shader::BvhChild child : tree.children) {
            if (isLeaf(child)) {
                child.link += placed.triangles.first << shader::bvhCountBits;
            } else if (!isEmpty(child)) {
                child.link += placed.children.first;
            }
            children_.push_back(child);
        }
        for (const uint32_t item : tree.items) {
            const uint32_t triangle = mesh.triangles.first + item;
            const auto [a, b, c] = cornersOf(geometry, triangle, geometry.vertices.positions, 0);
            triangles_.push_back(
                {.a = a, .triangle = triangle, .b = b, .triangleClass = classOf(mesh, triangle), .c = c});
        }
        meshes_.push_back(placed);
        meshStack_ = std::max(meshStack_, tree.stackSize);
    }

    void refitMesh(gpu::Commands& commands, const PackedGeometry& geometry, const SceneState::DeformedMesh& deformed) {
        const MeshTree& tree = meshes_[deformed.mesh];
        raygauge::refit(children_, tree.children, [&](uint32_t item) {
            shader::BvhTriangle& triangle = triangles_[item];
            const auto [a, b, c] = cornersOf(geometry, triangle.triangle, deformed.vertices.positions,
                                             geometry.meshes[deformed.mesh].vertices.first);
            triangle.a = a, triangle.b = b, triangle.c = c;
            return Box{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))};
        });
        commands.upload(childBuffer_, std::span(children_).subspan(tree.children.first, tree.children.count),
                        tree.children.first);
        commands.upload(triangleBuffer_, std::span(triangles_).subspan(tree.triangles.first, tree.triangles.count),
                        tree.triangles.first);
    }

    std::vector<shader::BvhChild> children_;
    std::vector<shader::BvhTriangle> triangles_;
    std::vector<MeshTree> meshes_;
    Range instanceTree_;
    uint32_t meshStack_ = 1;
    uint32_t instanceStack_ = 1;
    gpu::Buffer childBuffer_;
    gpu::Buffer triangleBuffer_;
    gpu::Buffer rootBuffer_;
};

}  // namespace

std::unique_ptr<Tracer> createBvhTracer(gpu::Commands& setup, const SceneState& state) {
    return std::make_unique<BvhTracer>(setup, state);
}

}  // namespace raygauge
