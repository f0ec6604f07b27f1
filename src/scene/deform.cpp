#include "scene/deform.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_inverse.hpp>

#include "base/vectors.hpp"
#include "scene/linear_maps.hpp"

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

/// The node's orthonormal axes, mirrored if it is. A node with a scale of zero has none, and takes its parent's.
glm::dmat3 axesOf(const Pose& pose, uint32_t node) {
    for (std::optional<uint32_t> next = node; next; next = pose.scene().nodes[*next].parent) {
        const glm::dmat3 linear(pose.worldFromNode(*next));
        if (flattens(linear)) continue;
        const glm::dvec3 x = glm::normalize(linear[0]);
        const glm::dvec3 z = glm::normalize(glm::cross(x, linear[1]));
        return {x, glm::cross(z, x), mirrors(linear) ? -z : z};
    }
    return glm::dmat3(1.0);
}

std::optional<glm::mat4> blendJoints(const Primitive& primitive, size_t vertex, std::span<const glm::mat4> joints) {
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
    return total > 0.0F ? std::optional(sum / total) : std::nullopt;
}

/// A vertex without weights follows `defaultJoint`.
void applySkin(DeformedVertices& vertices, const Primitive& primitive, std::span<const glm::mat4> joints,
               uint32_t defaultJoint) {
    vertices.hidden.resize(vertices.positions.size());
    for (size_t vertex = 0; vertex < vertices.positions.size(); ++vertex) {
        const glm::mat4 matrix = blendJoints(primitive, vertex, joints).value_or(joints[defaultJoint]);
        const glm::dmat3 linear(matrix);
        vertices.positions[vertex] = matrix * glm::vec4(vertices.positions[vertex], 1.0F);
        vertices.hidden[vertex] = linear == glm::dmat3(0.0);
        if (!vertices.normals.empty()) {
            glm::vec3& normal = vertices.normals[vertex];
            normal = unitOr(normalTransform(linear) * glm::dvec3(normal), {0, 0, 1});
        }
        if (!vertices.tangents.empty()) {
            glm::vec4& tangent = vertices.tangents[vertex];
            tangent = glm::vec4(linear * glm::dvec3(tangent), mirrors(linear) ? -tangent.w : tangent.w);
        }
    }
}

}  // namespace

glm::dmat4 worldFromMesh(const Pose& pose, uint32_t node) {
    const std::optional<uint32_t>& skin = pose.scene().nodes[node].skin;
    if (!skin) return pose.worldFromNode(node);
    const uint32_t joint = pose.scene().skins[*skin].joints[pose.firstWeightedJoint(node)];
    glm::dmat4 frame(axesOf(pose, joint));
    frame[3] = pose.worldFromNode(joint)[3];
    return frame;
}

std::vector<glm::mat4> jointMatrices(const Pose& pose, uint32_t node) {
    const std::optional<uint32_t>& index = pose.scene().nodes[node].skin;
    if (!index) return {};
    const Skin& skin = pose.scene().skins[*index];
    const glm::dmat4 meshFromWorld = glm::affineInverse(worldFromMesh(pose, node));
    std::vector<glm::mat4> matrices;
    matrices.reserve(skin.joints.size());
    for (size_t joint = 0; joint < skin.joints.size(); ++joint) {
        matrices.emplace_back(meshFromWorld * pose.worldFromNode(skin.joints[joint]) *
                              glm::dmat4(skin.inverseBinds[joint]));
    }
    return matrices;
}

DeformedVertices deform(const Pose& pose, uint32_t node, const Primitive& primitive) {
    DeformedVertices vertices{primitive.positions, primitive.normals, primitive.tangents};
    applyMorph(vertices, primitive.targets, pose.weights(node));
    if (pose.scene().nodes[node].skin)
        applySkin(vertices, primitive, jointMatrices(pose, node), pose.firstWeightedJoint(node));
    for (glm::vec3& normal : vertices.normals) normal = unitOr(normal, {0, 0, 1});
    for (glm::vec4& tangent : vertices.tangents) tangent = glm::vec4(unitOr(glm::vec3(tangent), {1, 0, 0}), tangent.w);
    return vertices;
}

bool hasOwnShape(const Pose& pose, uint32_t node) {
    return pose.scene().nodes[node].skin.has_value() ||
           std::ranges::any_of(pose.weights(node), [](float weight) { return weight != 0.0F; });
}

}  // namespace raygauge
