#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "raygauge/scene.hpp"

namespace raygauge {

/// All of a scene that may change between frames: where nodes are, morph weights, and the lights.
class Pose {
public:
    /// The scene of a PreparedScene is shared, and lives as long as the pose does. Any other is borrowed, as a
    /// std::span borrows, and must outlive the pose.
    explicit Pose(const Scene& scene, double seconds = 0.0);
    /// A temporary scene becomes the pose's own.
    explicit Pose(Scene&& scene, double seconds = 0.0);
    explicit Pose(const Scene&& scene, double seconds = 0.0);

    /// Plays the scene's chosen animations. They loop together, after the last key of the longest.
    void setTime(double seconds);
    /// Sets a node's transform relative to its parent. Throws InputError unless the node is `movable`.
    void place(uint32_t node, const Transform& transform);
    /// Replaces an entry of Scene::lights.
    void setLight(uint32_t index, const Light& light);
    void setFalloff(const Falloff& falloff);

    [[nodiscard]] const Scene& scene() const { return *scene_; }
    /// As it was last set, before it is wrapped into the animation.
    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] double duration() const { return duration_; }
    [[nodiscard]] const glm::dmat4& worldFromNode(uint32_t node) const { return worldFromNode_[node]; }
    [[nodiscard]] std::span<const float> weights(uint32_t node) const;
    [[nodiscard]] std::span<const Light> lights() const { return lights_; }
    [[nodiscard]] const Falloff& falloff() const { return falloff_; }

    /// Whether the node's world transform can ever change.
    [[nodiscard]] bool moves(uint32_t node) const { return slotOfNode_[node] != still; }
    /// Whether the node's vertices can ever change: it has a skin, or animated morph weights.
    [[nodiscard]] bool deforms(uint32_t node) const;
    /// For a node with a skin: the lowest index into Skin::joints that has any weight in the node's mesh.
    [[nodiscard]] uint32_t firstWeightedJoint(uint32_t node) const;
    /// Two poses with the same revision have the same lights() and falloff().
    [[nodiscard]] uint64_t lightingRevision() const { return lightingRevision_; }

private:
    static constexpr uint32_t still = ~0U;

    struct MovingNode {
        uint32_t node = 0;
        Transform transform;
        bool overridesMatrix = false;
        bool morphs = false;
        std::vector<float> weights;
        std::optional<uint32_t> parent;  // the node's, so that a frame need not read the nodes
    };

    void start(double seconds);
    void apply(const Channel& channel, double time);
    void propagate();

    std::shared_ptr<const Scene> scene_;  // owns nothing if the scene is borrowed
    double time_ = 0.0;
    double duration_ = 0.0;
    std::vector<glm::dmat4> worldFromNode_;
    std::vector<uint32_t> slotOfNode_;
    std::vector<MovingNode> moving_;                    // parents first
    std::map<uint32_t, uint32_t> firstWeightedJoints_;  // by skinned mesh
    std::vector<Light> lights_;
    Falloff falloff_;
    uint64_t lightingRevision_ = 0;
};

}  // namespace raygauge
