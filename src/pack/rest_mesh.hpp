#pragma once

#include <span>
#include <tuple>
#include <vector>

#include "pack/box.hpp"
#include "raygauge/pose.hpp"
#include "shaders/deform_layout.h"

namespace raygauge {

/// All that the vertices of a deforming mesh depend on.
struct Shape {
    std::vector<glm::mat4> joints;
    std::vector<float> weights;

    bool operator==(const Shape&) const = default;
};

[[nodiscard]] Shape shapeOf(const Pose& pose, uint32_t node);

/// A frame's work for the shader that deforms.
struct DeformLists {
    std::vector<shader::DeformJob> jobs;
    std::vector<shader::Joint> joints;
    std::vector<shader::Morph> morphs;
    uint32_t mostVertices = 0;  // of one job
};

/// A mesh before its morph targets and its skin. The GPU deforms it; the CPU knows only enough to bound the result.
class RestMesh {
public:
    RestMesh() = default;
    /// Appends the streams of the node's mesh to `rows`.
    RestMesh(const Pose& pose, uint32_t node, std::vector<glm::vec4>& rows);

    /// Around every vertex, in a time that does not grow with their number.
    [[nodiscard]] Box boundsIn(const Shape& shape) const;

    /// Adds the work that writes its vertices from `firstVertex` on.
    void list(const Shape& shape, uint32_t firstVertex, DeformLists& lists) const;

    /// All that it holds, for sending it to a runner.
    template <typename Self>
    [[nodiscard]] static auto fieldsOf(Self& self) {
        return std::tie(self.primitives_, self.bounds_, self.targetBounds_, self.jointBounds_, self.overshoot_);
    }

private:
    struct RestPrimitive {
        shader::DeformJob job;
        std::vector<shader::Morph> targets;
    };

    struct TargetBounds {
        Box offsets;
        Box atFullWeight;
    };

    void addTargets(const Primitive& primitive, size_t targetCount, std::vector<glm::vec4>& rows);
    void addInfluences(const Primitive& primitive, uint32_t defaultJoint, std::vector<glm::vec4>& rows);

    std::vector<RestPrimitive> primitives_;
    Box bounds_;
    std::vector<TargetBounds> targetBounds_;
    std::vector<Box> jointBounds_;  // of the vertices that each moves
    float overshoot_ = 1.0F;        // above 1 only if a weight is negative
};

}  // namespace raygauge
