#include "io/gltf/accessor.hpp"
#include "io/gltf/stages.hpp"
#include "scene/validate.hpp"

namespace raygauge::gltf {
namespace {

/// The instances of one node, which become the nodes from `first` on.
struct Batch {
    Element place;
    Property attributes;
    size_t first = 0;
    size_t count = 0;
};

using Batches = std::map<uint32_t, Batch>;  // by node

Batches planBatches(Storage& storage, const Hierarchy& hierarchy, const Scene& scene) {
    Batches batches;
    size_t nodes = scene.nodes.size();
    uint64_t instances = 0;
    for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
        const tinygltf::Node& source = storage.model().nodes[hierarchy.entries[index].source];
        const Property attributes = Property(source.extensions, "EXT_mesh_gpu_instancing")["attributes"];
        const std::optional<uint32_t> mesh = scene.nodes[index].mesh;
        if (!attributes || !mesh) continue;
        const Element place{"nodes", hierarchy.entries[index].source, source.name};
        within(place, [&] {
            const size_t count = openAccessor(storage, attributes[attributes.keys().front()].integer()).count;
            requireAtMost(instances += count * scene.meshes[*mesh].primitives.size(), limits::instances, "instances");
            batches.emplace(index, Batch{place, attributes, nodes, count});
            nodes += count;
        });
    }
    return batches;
}

template <typename Value>
std::vector<Value> attributeOr(Storage& storage, const Batch& batch, const std::string& name, const Value& fallback) {
    if (!batch.attributes[name]) return std::vector<Value>(batch.count, fallback);
    return within(name, [&] {
        const Accessor accessor = openAccessor(storage, batch.attributes[name].integer(), batch.count);
        return accessor.withWidth(Value::length()).template read<Value>();
    });
}

void addInstances(Storage& storage, uint32_t parent, const Batch& batch, Scene& scene) {
    const auto translations = attributeOr(storage, batch, "TRANSLATION", glm::vec3(0.0F));
    const auto rotations = attributeOr(storage, batch, "ROTATION", glm::vec4(0, 0, 0, 1));
    const auto scales = attributeOr(storage, batch, "SCALE", glm::vec3(1.0F));
    requireAllSane(translations, "TRANSLATION: instance");
    requireAllSane(rotations, "ROTATION: instance");
    requireAllSane(scales, "SCALE: instance");

    Node& owner = scene.nodes[parent];
    Node instance{.parent = parent,
                  .mesh = std::exchange(owner.mesh, {}),
                  .skin = std::exchange(owner.skin, {}),
                  .weights = std::exchange(owner.weights, {})};
    for (size_t i = 0; i < batch.count; ++i) {
        instance.transform = {translations[i], rotationFrom(rotations[i]), scales[i]};
        scene.nodes.push_back(instance);
    }
}

/// Animated morph weights belong to the nodes that now show the mesh.
void moveWeightChannels(const Batches& batches, Scene& scene) {
    uint64_t numbers = 0;
    for (Animation& animation : scene.animations) {
        for (Channel& channel : std::exchange(animation.channels, {})) {
            const auto batch = batches.find(channel.node);
            if (channel.property != AnimatedProperty::Weights || batch == batches.end()) {
                animation.channels.push_back(std::move(channel));
                continue;
            }
            numbers += batch->second.count * (channel.times.size() + channel.values.size());
            requireAtMost(numbers, limits::keyValues, "key values");
            for (size_t i = 0; i < batch->second.count; ++i) {
                animation.channels.emplace_back(channel).node = static_cast<uint32_t>(batch->second.first + i);
            }
        }
    }
}

}  // namespace

void expandInstances(Storage& storage, const Hierarchy& hierarchy, Scene& scene) {
    const Batches batches = planBatches(storage, hierarchy, scene);
    if (batches.empty()) return;
    scene.nodes.reserve(batches.rbegin()->second.first + batches.rbegin()->second.count);
    for (const auto& batch : batches) {
        within(batch.second.place, [&] { addInstances(storage, batch.first, batch.second, scene); });
    }
    moveWeightChannels(batches, scene);
}

}  // namespace raygauge::gltf
