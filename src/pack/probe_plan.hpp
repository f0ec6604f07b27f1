#pragma once

#include "pack/culling.hpp"
#include "pack/reflectors.hpp"

namespace raygauge {

class BoxTree;
class ShadowPlan;

/// Where the cube maps stand, and which of their faces need redrawing. For either API. Where rough surfaces reflect the
/// scene, a last one follows the camera for them: it sees all that the camera does, and no wall can come between.
/// A frame goes:
///
///     for (bool stale = plan.update(redrawAll); stale; stale = plan.settle()) { upload set(), draw }
class ProbePlan {
public:
    /// The state must outlive the plan.
    ProbePlan(const SceneState& state, const Settings& settings);

    /// Redraws the faces when these maps are brought up to date late. They must outlive the plan.
    void follow(const ShadowPlan* shadows) { shadows_ = shadows; }

    /// Call after each SceneState::update. Returns whether any face is stale.
    bool update(bool redrawAll, const glm::vec3& eye = {});
    /// Call after drawing them. Maps drawn from nothing take more rounds, until mirrors show each other as many times
    /// over as rays would bounce. Returns whether one is due, if only to tell the shaders that the maps are ready.
    bool settle();
    /// Makes the next frame independent of those before it.
    void forget() { drawn_ = false; }

    [[nodiscard]] uint32_t count() const { return reflectors_.probeCount() + (followsCamera_ ? 1 : 0); }
    [[nodiscard]] bool followsCamera() const { return followsCamera_; }
    [[nodiscard]] uint32_t faceSize() const { return faceSize_; }
    [[nodiscard]] CubeMapMode mode() const { return mode_; }
    [[nodiscard]] const Reflectors& reflectors() const { return reflectors_; }
    [[nodiscard]] const shader::ProbeSet& set() const { return set_; }
    [[nodiscard]] std::span<const shader::Probe> probes() const { return {std::begin(set_.probes), count()}; }
    /// The probes that have a stale face.
    [[nodiscard]] std::span<const uint32_t> stale() const { return stale_; }
    [[nodiscard]] glm::mat4 clipFromWorld(uint32_t probe, uint32_t face) const;
    [[nodiscard]] const Frustum& frustum(uint32_t probe, uint32_t face) const {
        return frusta_[probe * shader::probeFaces + face];
    }

private:
    [[nodiscard]] std::span<shader::Probe> mutableProbes() { return {std::begin(set_.probes), count()}; }
    void place();
    void moveTo(uint32_t probe, shader::Probe placed);
    void markChanges();
    void mark(const BoxTree& changed);
    void markOtherMirrors();
    void markFaces(uint32_t probe, const std::function<bool(const Frustum&)>& seesChange);
    bool listStale();

    const SceneState& state_;
    const ShadowPlan* shadows_ = nullptr;
    Reflectors reflectors_;
    bool followsCamera_;
    float cameraProbeRadius_;  // any length of the scene's order serves to scale its depths
    CubeMapMode mode_;
    uint32_t faceSize_;
    uint32_t bounces_;
    shader::ProbeSet set_{};
    std::vector<Frustum> frusta_;
    std::vector<Box> objectBounds_;  // of each probe
    std::vector<Box> lightReach_;
    std::vector<uint32_t> stale_;
    uint32_t echoes_ = 0;  // rounds until the last change has passed from mirror to mirror
    bool drawn_ = false;
    bool settling_ = false;
};

}  // namespace raygauge
