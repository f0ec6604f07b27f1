#pragma once

#include "pack/bvh.hpp"

namespace raygauge {

/// Our own BVH of a whole scene, as shaders read it. It has two levels: a tree for each mesh, and one over the placed
/// instances. The merged geometry is outside the latter, so that most rays never need a transform.
struct SceneBvh {
    struct MeshTree {
        uint32_t root = 0;
        Range triangles;
        std::vector<Range> levels;  // if it deforms
    };

    std::vector<shader::BvhChild> children;
    std::vector<shader::BvhTriangle> triangles;
    std::vector<MeshTree> meshes;
    uint32_t refittedChildren = 0;  // all that can change are among this many first ones

    /// The instances that move have a packed tree of their own, whose boxes the GPU must fill in.
    std::vector<uint32_t> movingInstances;
    std::vector<Range> movingLevels;

    uint32_t meshStack = 1;
    uint32_t instanceStack = 1;
};

}  // namespace raygauge
