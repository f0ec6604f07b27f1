#include "pack/rest_mesh.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "scene/deform.hpp"

namespace raygauge {
namespace {

template <typename Vector>
uint32_t addStream(const std::vector<Vector>& values, std::vector<glm::vec4>& rows) {
    if (values.empty()) return shader::noStream;
    const auto first = static_cast<uint32_t>(rows.size());
    for (const Vector& value : values) {
        glm::vec4& row = rows.emplace_back(0.0F);
        for (int i = 0; i < Vector::length(); ++i) row[i] = value[i];
    }
    return first;
}

float sumOf(const glm::vec4& v) {
    return v.x + v.y + v.z + v.w;
}

// All sums of a point in `box` and `weight` times a point in `other`.
Box plusWeighted(const Box& box, float weight, const Box& other) {
    const glm::vec3 a = weight * other.min;
    const glm::vec3 b = weight * other.max;
    return {box.min + glm::min(a, b), box.max + glm::max(a, b)};
}

// The GPU adds in another order.
Box withRounding(const Box& box) {
    const float margin = 2e-6F * glm::length(glm::max(glm::abs(box.min), glm::abs(box.max)));
    return {box.min - margin, box.max + margin};
}

}  // namespace

Shape shapeOf(const Pose& pose, uint32_t node) {
    return {jointMatrices(pose, node), {pose.weights(node).begin(), pose.weights(node).end()}};
}

RestMesh::RestMesh(const Pose& pose, uint32_t node, std::vector<glm::vec4>& rows) {
    const Node& shown = pose.scene().nodes[node];
    const Mesh& mesh = pose.scene().meshes[shown.mesh.value()];  // NOLINT(*-unchecked-optional-access): it is drawn
    size_t targetCount = 0;
    for (const Primitive& primitive : mesh.primitives) targetCount = std::max(targetCount, primitive.targets.size());

    for (const Primitive& primitive : mesh.primitives) {
        primitives_.push_back({.job = {.vertexCount = static_cast<uint32_t>(primitive.positions.size()),
                                       .positions = addStream(primitive.positions, rows),
                                       .normals = addStream(primitive.normals, rows),
                                       .tangents = addStream(primitive.tangents, rows)}});
        for (const glm::vec3& position : primitive.positions) bounds_.grow(position);
        addTargets(primitive, targetCount, rows);
        if (shown.skin) addInfluences(primitive, pose.firstWeightedJoint(node), rows);
    }
}

void RestMesh::addTargets(const Primitive& primitive, size_t targetCount, std::vector<glm::vec4>& rows) {
    for (const MorphTarget& target : primitive.targets) {
        primitives_.back().targets.push_back({.positions = addStream(target.positions, rows),
                                              .normals = addStream(target.normals, rows),
                                              .tangents = addStream(target.tangents, rows)});
    }
    targetBounds_.resize(targetCount);
    for (size_t i = 0; i < targetCount; ++i) {
        const bool moves = i < primitive.targets.size() && !primitive.targets[i].positions.empty();
        for (size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
            const glm::vec3 offset = moves ? primitive.targets[i].positions[vertex] : glm::vec3(0.0F);
            targetBounds_[i].offsets.grow(offset);
            targetBounds_[i].atFullWeight.grow(primitive.positions[vertex] + offset);
        }
    }
}

// A vertex without weights follows `defaultJoint`.
void RestMesh::addInfluences(const Primitive& primitive, uint32_t defaultJoint, std::vector<glm::vec4>& rows) {
    shader::DeformJob& job = primitives_.back().job;
    job.influences = static_cast<uint32_t>(rows.size());
    job.influenceSets = static_cast<uint32_t>(primitive.influences.size());
    rows.resize(rows.size() + size_t{2} * job.influenceSets * job.vertexCount, glm::vec4(0.0F));

    for (size_t vertex = 0; vertex < job.vertexCount; ++vertex) {
        float total = 0.0F;
        for (const std::vector<JointWeights>& set : primitive.influences) total += sumOf(set[vertex].weights);
        float magnitude = 0.0F;
        for (size_t set = 0; set < (total > 0.0F ? job.influenceSets : 1); ++set) {
            const JointWeights& given = primitive.influences[set][vertex];
            const auto [joints, weights] = total > 0.0F ? JointWeights{given.joints, given.weights / total}
                                                        : JointWeights{glm::uvec4(defaultJoint), {1, 0, 0, 0}};
            const size_t row = job.influences + 2 * set * job.vertexCount + vertex;
            rows[row] = joints;
            rows[row + job.vertexCount] = weights;
            magnitude += sumOf(glm::abs(weights));
            for (int slot = 0; slot < 4; ++slot) {
                if (weights[slot] == 0.0F) continue;
                jointBounds_.resize(std::max<size_t>(jointBounds_.size(), joints[slot] + 1));
                jointBounds_[joints[slot]].grow(primitive.positions[vertex]);
            }
        }
        overshoot_ = std::max(overshoot_, magnitude);
    }
}

Box RestMesh::boundsIn(const Shape& shape) const {
    if (bounds_.empty()) return {};
    // A morph is the rest plus offsets, and also a blend of whole shapes. The first bounds small changes well, and the
    // second large ones.
    Box offsets{glm::vec3(0.0F), glm::vec3(0.0F)};
    Box blend = offsets;
    float restWeight = 1.0F;
    for (size_t i = 0; i < std::min(targetBounds_.size(), shape.weights.size()); ++i) {
        offsets = plusWeighted(offsets, shape.weights[i], targetBounds_[i].offsets);
        blend = plusWeighted(blend, shape.weights[i], targetBounds_[i].atFullWeight);
        restWeight -= shape.weights[i];
    }
    blend = withRounding(plusWeighted(blend, restWeight, bounds_));
    const auto morphed = [&](const Box& part) {
        const Box shifted = withRounding(plusWeighted(part, 1.0F, offsets));
        return Box{glm::clamp(shifted.min, blend.min, blend.max), glm::clamp(shifted.max, blend.min, blend.max)};
    };
    if (jointBounds_.empty()) return morphed(bounds_);

    // A skinned vertex is a weighted mean of the places where its joints take it.
    Box all;
    for (size_t joint = 0; joint < jointBounds_.size(); ++joint) {
        if (!jointBounds_[joint].empty()) all.grow(morphed(jointBounds_[joint]).transformed(shape.joints[joint]));
    }
    return withRounding({all.center() - overshoot_ * all.halfExtent(), all.center() + overshoot_ * all.halfExtent()});
}

void RestMesh::list(const Shape& shape, uint32_t firstVertex, DeformLists& lists) const {
    const auto firstJoint = static_cast<uint32_t>(lists.joints.size());
    for (const glm::mat4& joint : std::span(shape.joints).first(jointBounds_.size())) {
        const glm::mat4 rows = glm::transpose(joint);
        lists.joints.push_back({{rows[0], rows[1], rows[2]}});
    }
    for (const RestPrimitive& primitive : primitives_) {
        shader::DeformJob& job = lists.jobs.emplace_back(primitive.job);
        job.firstVertex = firstVertex;
        job.firstJoint = firstJoint;
        job.firstMorph = static_cast<uint32_t>(lists.morphs.size());
        for (size_t i = 0; i < std::min(primitive.targets.size(), shape.weights.size()); ++i) {
            if (shape.weights[i] == 0.0F) continue;
            lists.morphs.emplace_back(primitive.targets[i]).weight = shape.weights[i];
            ++job.morphCount;
        }
        firstVertex += job.vertexCount;
        lists.mostVertices = std::max(lists.mostVertices, job.vertexCount);
    }
}

}  // namespace raygauge
