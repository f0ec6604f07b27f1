#pragma once

#include "pack/scene_state.hpp"
#include "trace/bvh.hpp"

namespace raygauge {

/// Our own BVH of a whole scene, as shaders read it. It has two levels: a tree for each mesh, and one over the placed
/// instances. The merged geometry is outside the latter, so that most rays never need a transform.
struct SceneBvh {
    struct MeshTree {
        Range children;
        Range triangles;
    };

    std::vector<shader::BvhChild> children;
    std::vector<shader::BvhTriangle> triangles;
    std::vector<MeshTree> meshes;
    Range instanceTree;
    uint32_t meshStack = 1;
    uint32_t instanceStack = 1;
};

[[nodiscard]] SceneBvh buildSceneBvh(const SceneState& state);

/// Rewrites the mesh's triangles and the boxes of its tree.
void refitMesh(SceneBvh& bvh, const PackedGeometry& geometry, const SceneState::DeformedMesh& deformed);

}  // namespace raygauge
