#include <numeric>

#include "base/angles.hpp"
#include "io/gltf/accessor.hpp"
#include "io/gltf/stages.hpp"
#include "scene/validate.hpp"

namespace raygauge::gltf {
namespace {

Light lightOf(const tinygltf::Light& source) {
    Light light{.name = source.name, .intensity = static_cast<float>(source.intensity)};
    if (!source.color.empty()) light.color = glm::make_vec3(source.color.data());
    // Exporters write 0, or the largest float, for no range.
    if (source.range != 0.0 && source.range <= limits::magnitude) light.range = static_cast<float>(source.range);
    if (source.type == "directional") light.type = LightType::Directional;
    if (source.type == "spot") {
        light.type = LightType::Spot;
        light.outerConeAngle = std::min(static_cast<float>(source.spot.outerConeAngle), pi / 2);
        light.innerConeAngle = std::min(static_cast<float>(source.spot.innerConeAngle), light.outerConeAngle);
    }
    if (light.type != LightType::Directional && source.extras.Has("radius")) {
        light.radius = static_cast<float>(source.extras.Get("radius").GetNumberAsDouble());
    }
    return light;
}

Camera cameraOf(const tinygltf::Camera& source) {
    Camera camera{.name = source.name};
    if (source.type == "orthographic") {
        camera.projection = Orthographic{static_cast<float>(std::abs(source.orthographic.ymag))};
        camera.nearPlane = std::max(static_cast<float>(source.orthographic.znear), 0.0F);
    } else {
        camera.projection = Perspective{static_cast<float>(source.perspective.yfov)};
        if (source.perspective.znear != 0.0) camera.nearPlane = static_cast<float>(source.perspective.znear);
    }
    return camera;
}

Skin readSkin(Storage& storage, const Hierarchy& hierarchy, const tinygltf::Skin& source) {
    requireAtMost(source.joints.size(), limits::joints, "joints");
    Skin skin;
    for (const int joint : source.joints)
        skin.joints.push_back(hierarchy.entryOfNode[static_cast<size_t>(joint)].value_or(0));
    if (source.inverseBindMatrices < 0) {
        skin.inverseBinds.assign(skin.joints.size(), glm::mat4(1.0F));
        return skin;
    }
    const Accessor matrices = openAccessor(storage, static_cast<size_t>(source.inverseBindMatrices));
    require(matrices.count >= skin.joints.size(), "{} joints have {} inverse bind matrices", skin.joints.size(),
            matrices.count);
    std::vector<uint32_t> first(skin.joints.size());
    std::iota(first.begin(), first.end(), 0U);
    skin.inverseBinds = within("inverseBindMatrices", [&] { return matrices.withWidth(16).read<glm::mat4>(first); });
    return skin;
}

void readTransform(const tinygltf::Node& source, Node& node) {
    if (!source.matrix.empty()) node.matrix = glm::make_mat4(source.matrix.data());
    if (!source.translation.empty()) node.transform.translation = glm::make_vec3(source.translation.data());
    if (!source.rotation.empty()) node.transform.rotation = rotationFrom(glm::make_vec4(source.rotation.data()));
    if (!source.scale.empty()) node.transform.scale = glm::make_vec3(source.scale.data());
    // validate() would catch these too, but by the node's place in the scene, which is not its place in the file.
    if (node.matrix) requireAffine(*node.matrix);
    requireSane(node.transform.translation, "the translation");
    requireSane(node.transform.scale, "the scale");
}

void readWeights(const tinygltf::Model& model, const tinygltf::Node& source, const Mesh& mesh, Node& node) {
    const auto& weights =
        source.weights.empty() ? model.meshes[static_cast<size_t>(source.mesh)].weights : source.weights;
    node.weights.resize(std::min(weights.size(), mesh.primitives.front().targets.size()));
    std::copy_n(weights.begin(), node.weights.size(), node.weights.begin());
}

std::optional<uint32_t> highestJoint(const Mesh& mesh) {
    std::optional<uint32_t> highest;
    for (const Primitive& primitive : mesh.primitives) {
        for (const std::vector<JointWeights>& set : primitive.influences) {
            for (const auto& [joints, weights] : set) {
                highest = std::max({highest.value_or(0), joints.x, joints.y, joints.z, joints.w});
            }
        }
    }
    return highest;
}

}  // namespace

glm::dquat rotationFrom(const glm::dvec4& stored) {
    return glm::normalize(glm::dquat(stored.w, stored.x, stored.y, stored.z));
}

void readNodes(Storage& storage, const Hierarchy& hierarchy, const MeshIndices& meshes, Scene& scene) {
    const tinygltf::Model& model = storage.model();
    for (const tinygltf::Light& light : model.lights) scene.lights.push_back(lightOf(light));
    for (const tinygltf::Camera& camera : model.cameras) scene.cameras.push_back(cameraOf(camera));

    std::vector<std::optional<uint32_t>> skins(model.skins.size());
    const auto skinIndex = [&](size_t fileIndex) {
        if (!skins[fileIndex]) {
            skins[fileIndex] = static_cast<uint32_t>(scene.skins.size());
            scene.skins.push_back(within(Element{"skins", fileIndex},
                                         [&] { return readSkin(storage, hierarchy, model.skins[fileIndex]); }));
        }
        return skins[fileIndex];
    };

    std::vector<std::optional<uint32_t>> highestJoints(scene.meshes.size());
    std::ranges::transform(scene.meshes, highestJoints.begin(), highestJoint);

    scene.nodes.reserve(hierarchy.entries.size());
    for (const Hierarchy::Entry& entry : hierarchy.entries) {
        const tinygltf::Node& source = model.nodes[entry.source];
        Node& node = scene.nodes.emplace_back(Node{.name = source.name, .parent = entry.parent});
        const Element place{"nodes", entry.source, source.name};
        within(place, [&] { readTransform(source, node); });
        if (entry.inScene && source.camera >= 0) node.camera = static_cast<uint32_t>(source.camera);
        if (node.camera && scene.cameras[*node.camera].name.empty()) scene.cameras[*node.camera].name = node.name;
        if (!entry.showsMeshAndLight()) continue;
        if (source.light >= 0) node.light = static_cast<uint32_t>(source.light);
        if (source.mesh >= 0) node.mesh = meshes[static_cast<size_t>(source.mesh)];
        if (!node.mesh) continue;
        readWeights(model, source, scene.meshes[*node.mesh], node);
        const std::optional<uint32_t> joint = highestJoints[*node.mesh];
        if (source.skin < 0 || !joint) continue;
        const auto skin = static_cast<size_t>(source.skin);
        node.skin = skinIndex(skin);
        within(place, [&] { requireIndex(*joint, model.skins[skin].joints.size(), "the mesh's joint"); });
    }
}

}  // namespace raygauge::gltf
