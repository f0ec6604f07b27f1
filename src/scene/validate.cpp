#include "scene/validate.hpp"

namespace raygauge {
namespace {

/// What the nodes that show a mesh need to know of it, so that a million instances do not each scan it.
struct MeshSummary {
    size_t jointsNeeded = 0;
    bool everyPrimitiveSkinned = true;
    double extent = 0.0;
};

template <typename Value>
void validateAttribute(const std::vector<Value>& values, size_t vertexCount, std::string_view what) {
    require(values.empty() || values.size() == vertexCount, "{} vertices have {} {}s", vertexCount, values.size(),
            what);
    requireAllSane(values, what);
}

void validateInfluences(const Primitive& primitive, MeshSummary& summary) {
    requireAtMost(4 * primitive.influences.size(), limits::jointsPerVertex, "joints a vertex");
    if (primitive.influences.empty()) summary.everyPrimitiveSkinned = false;
    for (const std::vector<JointWeights>& influences : primitive.influences) {
        require(influences.size() == primitive.positions.size(), "{} vertices have {} joint weights",
                primitive.positions.size(), influences.size());
        for (const auto& [joints, weights] : influences) {
            requireSane(weights, "a joint weight");
            const size_t highest = std::max({joints.x, joints.y, joints.z, joints.w});
            summary.jointsNeeded = std::max(summary.jointsNeeded, highest + 1);
        }
    }
}

void validate(const Primitive& primitive, MeshSummary& summary) {
    const size_t vertexCount = primitive.positions.size();
    require(!primitive.indices.empty() && primitive.indices.size() % 3 == 0,
            "there are {} indices; it takes three for each of one or more triangles", primitive.indices.size());
    requireIndex(std::ranges::max(primitive.indices), vertexCount, "vertex");
    validateAttribute(primitive.positions, vertexCount, "position");
    validateAttribute(primitive.normals, vertexCount, "normal");
    validateAttribute(primitive.tangents, vertexCount, "tangent");
    for (const auto& uvs : primitive.uvs) validateAttribute(uvs, vertexCount, "UV");
    validateAttribute(primitive.colors, vertexCount, "colour");
    validateInfluences(primitive, summary);
    checkEach(primitive.targets, "targets", [&](const MorphTarget& target, size_t) {
        validateAttribute(target.positions, vertexCount, "position");
        validateAttribute(target.normals, vertexCount, "normal");
        validateAttribute(target.tangents, vertexCount, "tangent");
    });
    for (const glm::vec3& p : primitive.positions) {
        summary.extent = std::max<double>({summary.extent, std::abs(p.x), std::abs(p.y), std::abs(p.z)});
    }
}

size_t targetCount(const Scene& scene, const Node& node) {
    return node.mesh ? scene.meshes[*node.mesh].primitives.front().targets.size() : 0;
}

std::vector<MeshSummary> validateMeshes(const Scene& scene) {
    std::vector<MeshSummary> summaries(scene.meshes.size());
    uint64_t triangles = 0;
    uint64_t vertices = 0;
    checkEach(scene.meshes, "meshes", [&](const Mesh& mesh, size_t index) {
        require(!mesh.primitives.empty(), "there are no primitives");
        const size_t targets = mesh.primitives.front().targets.size();
        requireAtMost(targets, limits::morphTargets, "morph targets");
        checkEach(mesh.primitives, "primitives", [&](const Primitive& primitive, size_t) {
            requireAtMost(triangles += primitive.indices.size() / 3, limits::triangles, "triangles");
            requireAtMost(vertices += primitive.positions.size(), limits::vertices, "vertices");
            requireIndex(primitive.material, scene.materials.size(), "material");
            require(primitive.targets.size() == targets, "there are {} morph targets, but the first primitive has {}",
                    primitive.targets.size(), targets);
            validate(primitive, summaries[index]);
        });
    });
    return summaries;
}

void validate(const Skin& skin, size_t nodeCount) {
    require(!skin.joints.empty(), "there are no joints");
    requireAtMost(skin.joints.size(), limits::joints, "joints");
    require(skin.inverseBinds.size() == skin.joints.size(), "{} joints have {} inverse bind matrices",
            skin.joints.size(), skin.inverseBinds.size());
    for (const uint32_t joint : skin.joints) requireIndex(joint, nodeCount, "joint node");
    requireAllSane(skin.inverseBinds, "inverse bind matrix");
}

void validateReferences(const Scene& scene, const Node& node, std::span<const MeshSummary> meshes) {
    if (node.mesh) requireIndex(*node.mesh, scene.meshes.size(), "mesh");
    if (node.light) requireIndex(*node.light, scene.lights.size(), "light");
    if (node.camera) requireIndex(*node.camera, scene.cameras.size(), "camera");
    if (node.skin) {
        requireIndex(*node.skin, scene.skins.size(), "skin");
        if (!node.mesh) refuse("there is a skin but no mesh");
        const MeshSummary& mesh = meshes[*node.mesh];
        require(mesh.everyPrimitiveSkinned, "there is a skin, but a primitive of the mesh has no joint weights");
        requireIndex(mesh.jointsNeeded - 1, scene.skins[*node.skin].joints.size(), "the mesh's joint");
    }
    require(node.weights.size() <= targetCount(scene, node), "there are {} weights for {} morph targets",
            node.weights.size(), targetCount(scene, node));
    requireAllSane(node.weights, "weight");
}

glm::dmat4 validParentFromNode(const Node& node) {
    const auto& [translation, rotation, scale] = node.transform;
    requireSane(translation, "the translation");
    requireSane(scale, "the scale");
    require(std::abs(glm::length(rotation) - 1.0) < 0.01, "the rotation is not a unit quaternion");
    if (!node.matrix) return glm::translate(glm::dmat4(1.0), translation) * glm::scale(glm::mat4_cast(rotation), scale);
    requireAffine(*node.matrix);
    return *node.matrix;
}

void validateNodes(const Scene& scene, std::span<const MeshSummary> meshes) {
    std::vector<glm::dmat4> worldFromNode(scene.nodes.size());
    std::vector<uint32_t> depth(scene.nodes.size(), 1);
    uint64_t instances = 0;
    checkEach(scene.nodes, "nodes", [&](const Node& node, size_t index) {
        validateReferences(scene, node, meshes);
        glm::dmat4& world = worldFromNode[index] = validParentFromNode(node);
        if (node.parent) {
            require(*node.parent < index, "its parent, node {}, does not come before it", *node.parent);
            requireAtMost(depth[index] += depth[*node.parent], limits::nodeDepth, "levels of nodes");
            world = worldFromNode[*node.parent] * world;
            requireSane(world, "the transform to world space");
        }
        if (node.mesh) {
            requireSane(glm::dmat3(world) * meshes[*node.mesh].extent, "the mesh's size in world space");
            instances += scene.meshes[*node.mesh].primitives.size();
        }
    });
    require(instances > 0, "there is nothing to draw: no node shows a triangle");
    requireAtMost(instances, limits::instances, "instances");
}

void validate(const Channel& channel, const Scene& scene) {
    requireIndex(channel.node, scene.nodes.size(), "node");
    require(channel.property <= AnimatedProperty::Weights && channel.interpolation <= Interpolation::Cubic,
            "the property or the interpolation is unknown");
    require(!channel.times.empty(), "there are no keys");
    requireAllSane(channel.times, "time");
    requireAllSane(channel.values, "value");
    require(std::ranges::is_sorted(channel.times), "the times do not ascend");

    const bool rotates = channel.property == AnimatedProperty::Rotation;
    const bool cubic = channel.interpolation == Interpolation::Cubic;
    size_t width = rotates ? 4 : 3;
    if (channel.property == AnimatedProperty::Weights) width = targetCount(scene, scene.nodes[channel.node]);
    require(width > 0, "node {} has no morph targets to animate", channel.node);
    const size_t stride = cubic ? 3 * width : width;
    require(channel.values.size() == channel.times.size() * stride, "{} keys need {} numbers, but there are {}",
            channel.times.size(), channel.times.size() * stride, channel.values.size());
    for (size_t at = cubic ? width : 0; rotates && at < channel.values.size(); at += stride) {
        require(glm::length(glm::make_vec4(&channel.values[at])) > 1e-3F, "the rotation of key {} is zero",
                at / stride);
    }
}

void validateAnimations(const Scene& scene) {
    if (!scene.animations.empty()) requireIndex(scene.activeAnimation, scene.animations.size(), "active animation");
    for (const uint32_t extra : scene.extraAnimations) requireIndex(extra, scene.animations.size(), "extra animation");
    uint64_t values = 0;
    checkEach(scene.animations, "animations", [&](const Animation& animation, size_t) {
        checkEach(animation.channels, "channels", [&](const Channel& channel, size_t) {
            requireAtMost(values += channel.times.size() + channel.values.size(), limits::keyValues, "key values");
            validate(channel, scene);
        });
    });
}

}  // namespace

void validate(const Scene& scene) {
    requireAtMost(scene.nodes.size(), limits::nodes, "nodes");
    requireAtMost(std::max<uint64_t>(scene.lights.size(), lightCount(scene)), limits::lights, "lights");
    validateMaterialsAndImages(scene);
    checkEach(scene.lights, "lights", [](const Light& light, size_t) { validate(light); });
    checkEach(scene.cameras, "cameras", [](const Camera& camera, size_t) { validate(camera); });
    checkEach(scene.skins, "skins", [&](const Skin& skin, size_t) { validate(skin, scene.nodes.size()); });
    validateNodes(scene, validateMeshes(scene));
    validateAnimations(scene);
    within("sky", [&] { validate(scene.sky); });
    validate(scene.falloff);
    validate(scene.softness);
}

uint64_t triangleCount(const Scene& scene) {
    uint64_t triangles = 0;
    for (const Node& node : scene.nodes) {
        if (!node.mesh) continue;
        for (const Primitive& primitive : scene.meshes[*node.mesh].primitives)
            triangles += primitive.indices.size() / 3;
    }
    return triangles;
}

uint32_t lightCount(const Scene& scene) {
    uint32_t lights = 0;
    for (const Node& node : scene.nodes) lights += node.light ? 1 : 0;
    return lights;
}

}  // namespace raygauge
