#include "io/gltf/accessor.hpp"
#include "io/gltf/stages.hpp"
#include "scene/validate.hpp"

namespace raygauge::gltf {
namespace {

std::optional<AnimatedProperty> propertyOf(const std::string& path) {
    if (path == "translation") return AnimatedProperty::Translation;
    if (path == "rotation") return AnimatedProperty::Rotation;
    if (path == "scale") return AnimatedProperty::Scale;
    if (path == "weights") return AnimatedProperty::Weights;
    return std::nullopt;
}

Interpolation interpolationOf(const std::string& name) {
    if (name == "STEP") return Interpolation::Step;
    return name == "CUBICSPLINE" ? Interpolation::Cubic : Interpolation::Linear;
}

/// The numbers in one value of this property; 0 for the weights of a node that has no morph targets.
size_t widthOf(AnimatedProperty property, const Scene& scene, const Node& node) {
    if (property != AnimatedProperty::Weights) return property == AnimatedProperty::Rotation ? 4 : 3;
    return node.mesh ? scene.meshes[*node.mesh].primitives.front().targets.size() : 0;
}

/// A channel whose keys are located, but not yet read.
struct PendingChannel {
    size_t animation = 0;
    Channel channel;
    Accessor times;
    Accessor values;
};

std::optional<PendingChannel> openChannel(Storage& storage, const Hierarchy& hierarchy, const Scene& scene,
                                          const tinygltf::Animation& animation,
                                          const tinygltf::AnimationChannel& source) {
    requireIndex(static_cast<size_t>(source.sampler), animation.samplers.size(), "sampler");
    const auto property = propertyOf(source.target_path);
    const auto node =
        source.target_node >= 0 ? hierarchy.entryOfNode[static_cast<size_t>(source.target_node)] : std::nullopt;
    if (!property || !node) return std::nullopt;
    const size_t width = widthOf(*property, scene, scene.nodes[*node]);
    if (width == 0) return std::nullopt;

    const tinygltf::AnimationSampler& sampler = animation.samplers[static_cast<size_t>(source.sampler)];
    PendingChannel pending{.channel = {*node, *property, interpolationOf(sampler.interpolation)}};
    pending.times =
        within("input", [&] { return openAccessor(storage, static_cast<size_t>(sampler.input)).withWidth(1); });
    const size_t values = pending.times.count * (pending.channel.interpolation == Interpolation::Cubic ? 3 : 1);
    const size_t elementWidth = property == AnimatedProperty::Weights ? 1 : width;
    pending.values = within("output", [&] {
        return openAccessor(storage, static_cast<size_t>(sampler.output), values * width / elementWidth)
            .withWidth(elementWidth);
    });
    return pending;
}

}  // namespace

void readAnimations(Storage& storage, const Hierarchy& hierarchy, Scene& scene) {
    std::vector<PendingChannel> channels;
    uint64_t numbers = 0;
    checkEach(storage.model().animations, "animations", [&](const tinygltf::Animation& animation, size_t index) {
        scene.animations.push_back({.name = animation.name});
        checkEach(animation.channels, "channels", [&](const tinygltf::AnimationChannel& source, size_t) {
            std::optional<PendingChannel> pending = openChannel(storage, hierarchy, scene, animation, source);
            if (!pending) return;
            numbers += pending->times.count + pending->values.count * pending->values.width;
            requireAtMost(numbers, limits::keyValues, "key values");
            pending->animation = index;
            channels.push_back(std::move(*pending));
        });
    });
    for (PendingChannel& pending : channels) {
        pending.channel.times = pending.times.readFlat();
        pending.channel.values = pending.values.readFlat();
        scene.animations[pending.animation].channels.push_back(std::move(pending.channel));
    }
}

}  // namespace raygauge::gltf
