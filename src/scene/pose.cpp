#include "raygauge/pose.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <ranges>

#include "raygauge/error.hpp"
#include "scene/keyframes.hpp"

namespace raygauge {
namespace {

uint64_t nextLightingRevision() {
    static std::atomic<uint64_t> latest = 0;
    return ++latest;
}

std::shared_ptr<const Scene> sharedOrBorrowed(const Scene& scene) {
    std::shared_ptr<const Scene> shared = scene.shared.lock();
    if (shared.get() == &scene) return shared;
    return {std::shared_ptr<void>(), &scene};
}

template <typename Visit>
void forEachPlayingChannel(const Scene& scene, const Visit& visit) {
    const auto play = [&](uint32_t animation) {
        if (animation < scene.animations.size()) std::ranges::for_each(scene.animations[animation].channels, visit);
    };
    play(scene.activeAnimation);
    std::ranges::for_each(scene.extraAnimations, play);
}

uint32_t firstWeightedJointOf(const Mesh& mesh) {
    std::optional<uint32_t> first;
    for (const Primitive& primitive : mesh.primitives) {
        for (const auto& [joints, weights] : primitive.influences | std::views::join) {
            for (int slot = 0; slot < 4; ++slot) {
                if (weights[slot] != 0.0F && (!first || joints[slot] < *first)) first = joints[slot];
            }
        }
    }
    return first.value_or(0);
}

inline glm::dmat4 matrixOf(const Transform& transform) {
    const glm::dmat3 axes = glm::mat3_cast(glm::normalize(transform.rotation));
    const glm::dvec3& scale = transform.scale;
    return {{axes[0] * scale.x, 0.0}, {axes[1] * scale.y, 0.0}, {axes[2] * scale.z, 0.0}, {transform.translation, 1.0}};
}

/// Wraps a time into the animation. A time of exactly `duration` gives the last key, not the first.
double looped(double seconds, double duration) {
    if (duration <= 0.0 || (seconds >= 0.0 && seconds <= duration)) return seconds;
    return seconds - duration * std::floor(seconds / duration);
}

}  // namespace

Pose::Pose(const Scene& scene, double seconds) : scene_(sharedOrBorrowed(scene)) {
    start(seconds);
}

Pose::Pose(Scene&& scene, double seconds) : scene_(std::make_shared<const Scene>(std::move(scene))) {
    start(seconds);
}

Pose::Pose(const Scene&& scene, double seconds) : Pose(Scene(scene), seconds) {}

void Pose::start(double seconds) {
    const Scene& scene = *scene_;
    worldFromNode_.resize(scene.nodes.size());
    slotOfNode_.resize(scene.nodes.size(), still);
    lights_ = scene.lights;
    falloff_ = scene.falloff;
    lightingRevision_ = nextLightingRevision();

    std::vector<bool> animated(scene.nodes.size());
    std::vector<bool> morphs(scene.nodes.size());
    forEachPlayingChannel(scene, [&](const Channel& channel) {
        (channel.property == AnimatedProperty::Weights ? morphs : animated)[channel.node] = true;
        duration_ = std::max<double>(duration_, channel.times.back());
    });
    for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
        const Node& node = scene.nodes[index];
        if (node.movable || animated[index] || morphs[index] || (node.parent && moves(*node.parent))) {
            slotOfNode_[index] = static_cast<uint32_t>(moving_.size());
            moving_.push_back(
                {index, node.transform, animated[index] || !node.matrix, morphs[index], node.weights, node.parent});
        } else {
            const glm::dmat4 parentFromNode = node.matrix ? *node.matrix : matrixOf(node.transform);
            worldFromNode_[index] = node.parent ? worldFromNode_[*node.parent] * parentFromNode : parentFromNode;
        }
        if (node.skin && node.mesh && !firstWeightedJoints_.contains(*node.mesh)) {
            firstWeightedJoints_[*node.mesh] = firstWeightedJointOf(scene.meshes[*node.mesh]);
        }
    }
    setTime(seconds);
}

void Pose::setTime(double seconds) {
    if (!std::isfinite(seconds)) throw InputError("the time must be a finite number of seconds");
    time_ = seconds;
    const double time = looped(seconds, duration_);
    forEachPlayingChannel(*scene_, [&](const Channel& channel) { apply(channel, time); });
    propagate();
}

void Pose::apply(const Channel& channel, double time) {
    MovingNode& target = moving_[slotOfNode_[channel.node]];
    switch (channel.property) {
        case AnimatedProperty::Translation: target.transform.translation = sampleVector(channel, time); break;
        case AnimatedProperty::Rotation: target.transform.rotation = sampleRotation(channel, time); break;
        case AnimatedProperty::Scale: target.transform.scale = sampleVector(channel, time); break;
        case AnimatedProperty::Weights: sampleWeights(channel, time, target.weights); break;
    }
}

void Pose::place(uint32_t node, const Transform& transform) {
    if (node >= scene_->nodes.size() || !scene_->nodes[node].movable) {
        throw InputError(fmt::format("node {} cannot be placed: the scene has no such movable node", node));
    }
    MovingNode& target = moving_[slotOfNode_[node]];
    target.transform = transform;
    target.overridesMatrix = true;
    propagate();
}

void Pose::setLight(uint32_t index, const Light& light) {
    if (index >= lights_.size()) {
        throw InputError(fmt::format("there is no light {}: the scene has {}", index, lights_.size()));
    }
    lights_[index] = light;
    lightingRevision_ = nextLightingRevision();
}

void Pose::setFalloff(const Falloff& falloff) {
    validate(falloff);
    falloff_ = falloff;
    lightingRevision_ = nextLightingRevision();
}

std::span<const float> Pose::weights(uint32_t node) const {
    return moves(node) ? moving_[slotOfNode_[node]].weights : scene_->nodes[node].weights;
}

bool Pose::deforms(uint32_t node) const {
    return scene_->nodes[node].skin.has_value() || (moves(node) && moving_[slotOfNode_[node]].morphs);
}

uint32_t Pose::firstWeightedJoint(uint32_t node) const {
    const std::optional<uint32_t>& mesh = scene_->nodes[node].mesh;
    return mesh ? firstWeightedJoints_.at(*mesh) : 0;
}

void Pose::propagate() {
    for (const MovingNode& moving : moving_) {
        const std::optional<glm::dmat4>& matrix = scene_->nodes[moving.node].matrix;
        glm::dmat4& world = worldFromNode_[moving.node];
        world = !moving.overridesMatrix && matrix ? *matrix : matrixOf(moving.transform);
        if (moving.parent) world = worldFromNode_[*moving.parent] * world;
    }
}

}  // namespace raygauge
