#include "scene/deform.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "base/vectors.hpp"

namespace raygauge {
namespace {

template <typename Vector>
void addWeighted(std::vector<Vector>& values, const std::vector<glm::vec3>& offsets, float weight) {
    for (size_t vertex = 0; vertex < std::min(values.size(), offsets.size()); ++vertex) {
        for (int axis = 0; axis < 3; ++axis) values[vertex][axis] += weight * offsets[vertex][axis];
    }
}

void applyMorph(DeformedVertices& vertices, std::span<const MorphTarget> targets, std::span<const float> weights) {
    for (size_t index = 0; index < std::min(targets.size(), weights.size()); ++index) {
        if (weights[index] == 0.0F) continue;
        addWeighted(vertices.positions, targets[index].positions, weights[index]);
        addWeighted(vertices.normals, targets[index].normals, weights[index]);
        addWeighted(vertices.tangents, targets[index].tangents, weights[index]);
    }
}

/// For each joint, from the bind pose to the first joint's space.
std::vector<glm::mat4> jointMatrices(const Pose& pose, const Skin& skin) {
    const glm::dmat4& worldFromFirst = pose.worldFromNode(skin.joints.front());
    // Scaling a joint to zero is how animators hide a model. Any finite answer collapses along with it.
    const bool collapsed = !std::isnormal(glm::determinant(worldFromFirst));
    const glm::dmat4 firstFromWorld = collapsed ? glm::dmat4(1.0) : glm::inverse(worldFromFirst);
    std::vector<glm::mat4> matrices;
    matrices.reserve(skin.joints.size());
    for (size_t joint = 0; joint < skin.joints.size(); ++joint) {
        matrices.emplace_back(firstFromWorld * pose.worldFromNode(skin.joints[joint]) *
                              glm::dmat4(skin.inverseBinds[joint]));
    }
    return matrices;
}

glm::mat4 blendJoints(const Primitive& primitive, size_t vertex, std::span<const glm::mat4> joints) {
    glm::mat4 sum(0.0F);
    float total = 0.0F;
    for (const std::vector<JointWeights>& list : primitive.influences) {
        for (int slot = 0; slot < 4; ++slot) {
            const float weight = list[vertex].weights[slot];
            if (weight == 0.0F) continue;
            sum += weight * joints[list[vertex].joints[slot]];
            total += weight;
        }
    }
    return total > 0.0F ? sum / total : joints.front();
}

void applySkin(DeformedVertices& vertices, const Primitive& primitive, std::span<const glm::mat4> joints) {
    for (size_t vertex = 0; vertex < vertices.positions.size(); ++vertex) {
        const glm::mat4 matrix = blendJoints(primitive, vertex, joints);
        const glm::mat3 linear(matrix);
        vertices.positions[vertex] = matrix * glm::vec4(vertices.positions[vertex], 1.0F);
        if (!vertices.normals.empty()) {
            vertices.normals[vertex] = vertices.normals[vertex] * glm::inverse(linear);
        }
        if (!vertices.tangents.empty()) {
            glm::vec4& tangent = vertices.tangents[vertex];
            tangent = glm::vec4(linear * glm::vec3(tangent), tangent.w);
        }
    }
}

}  // namespace

const glm::dmat4& worldFromMesh(const Pose& pose, uint32_t node) {
    const std::optional<uint32_t>& skin = pose.scene().nodes[node].skin;
    return pose.worldFromNode(skin ? pose.scene().skins[*skin].joints.front() : node);
}

DeformedVertices deform(const Pose& pose, uint32_t node, const Primitive& primitive) {
    DeformedVertices vertices{primitive.positions, primitive.normals, primitive.tangents};
    applyMorph(vertices, primitive.targets, pose.weights(node));
    if (const std::optional<uint32_t>& skin = pose.scene().nodes[node].skin) {
        applySkin(vertices, primitive, jointMatrices(pose, pose.scene().skins[*skin]));
    }
    for (glm::vec3& normal : vertices.normals) normal = unitOr(normal, {0, 0, 1});
    for (glm::vec4& tangent : vertices.tangents) tangent = glm::vec4(unitOr(glm::vec3(tangent), {1, 0, 0}), tangent.w);
    return vertices;
}

bool hasOwnShape(const Pose& pose, uint32_t node) {
    return pose.scene().nodes[node].skin.has_value() ||
           std::ranges::any_of(pose.weights(node), [](float weight) { return weight != 0.0F; });
}

}  // namespace raygauge
