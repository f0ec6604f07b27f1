#include "pack/probe_plan.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>
#include <utility>

#include "pack/box_tree.hpp"
#include "pack/frame_data.hpp"
#include "pack/shadows/plan.hpp"
#include "scene/cube_faces.hpp"

namespace raygauge {
namespace {

constexpr uint32_t allFaces = (1U << shader::probeFaces) - 1;

// Built from the directions that a GPU samples a face by, so that the two cannot disagree.
glm::mat4 clipFromProbe(uint32_t face, float nearPlane) {
    const glm::vec3 axis = cubeDirection(face, {0.5F, 0.5F});
    const auto towards = [&](glm::vec2 edge) { return glm::vec4(glm::round(cubeDirection(face, edge)) - axis, 0.0F); };
    return glm::transpose(glm::mat4(towards({1.0F, 0.5F}), towards({0.5F, 1.0F}), {0, 0, 0, nearPlane}, {axis, 0.0F}));
}

Box reachOf(const shader::Light& light) {
    const float range = std::sqrt(light.rangeSquared);
    return {light.position - range, light.position + range};
}

}  // namespace

ProbePlan::ProbePlan(const SceneState& state, const Settings& settings)
    : state_(state),
      reflectors_(state, settings),
      followsCamera_(hasGlossyMaterial(state.packed().scene, settings)),
      cameraProbeRadius_(std::max(0.05F * state.bounds().diagonal(), 1e-9F)),
      mode_(settings.cubeMapMode),
      faceSize_(settings.probeSize),
      bounces_(settings.bounces),
      frusta_(count() * shader::probeFaces, Frustum(glm::mat4(1.0F))),
      objectBounds_(count()) {
    const float nearPlane = std::max(1e-6F * state.bounds().diagonal(), 1e-9F);
    for (uint32_t face = 0; face < shader::probeFaces; ++face)
        set_.clipFromProbe[face] = clipFromProbe(face, nearPlane);
    set_.texelSize = 2.0F / static_cast<float>(faceSize_);
    set_.glossyProbe = reflectors_.probeCount();
    set_.exposure = std::exp2(state.packed().exposure);
    for (const shader::Light& light : state.lights().lights()) lightReach_.push_back(reachOf(light));
}

bool ProbePlan::update(bool redrawAll, const glm::vec3& eye) {
    if (count() == 0) return false;
    settling_ = !std::exchange(drawn_, true);
    set_.ready = settling_ ? 0 : 1;
    const bool allStale = redrawAll || settling_ || (shadows_ != nullptr && shadows_->lateForProbes());
    for (shader::Probe& probe : mutableProbes()) probe.staleFaces = allStale ? allFaces : 0;
    if (settling_ || !state_.changes().disturbed.empty()) place();
    markChanges();

    const bool changed = listStale();
    if (echoes_ > 0) markOtherMirrors();
    if (changed) echoes_ = bounces_ - 1;
    // No probe shows this one, so its move echoes in none.
    if (followsCamera_) moveTo(set_.glossyProbe, {.center = eye, .radius = cameraProbeRadius_});
    return listStale();
}

bool ProbePlan::settle() {
    for (shader::Probe& probe : mutableProbes()) probe.staleFaces = 0;
    if (settling_ && echoes_ > 0) markOtherMirrors();
    const bool wereUnread = std::exchange(set_.ready, 1) == 0;
    return listStale() || wereUnread;
}

glm::mat4 ProbePlan::clipFromWorld(uint32_t probe, uint32_t face) const {
    return glm::translate(set_.clipFromProbe[face], -set_.probes[probe].center);
}

void ProbePlan::place() {
    for (uint32_t i = 0; i < reflectors_.probeCount(); ++i) {
        moveTo(i, reflectors_.probe(state_, i));
        objectBounds_[i] = reflectors_.bounds(state_, i);
    }
}

void ProbePlan::moveTo(uint32_t probe, shader::Probe placed) {
    const shader::Probe& old = set_.probes[probe];
    placed.staleFaces = placed.center == old.center && placed.radius == old.radius ? old.staleFaces : allFaces;
    set_.probes[probe] = placed;
    for (uint32_t face = 0; face < shader::probeFaces; ++face) {
        frusta_[probe * shader::probeFaces + face] = Frustum(clipFromWorld(probe, face));
    }
}

// A light changes all that it reaches when it changes itself, and when something moves in it and takes its shadow
// along.
void ProbePlan::markChanges() {
    const SceneState::Changes& changes = state_.changes();
    if (changes.disturbed.empty() && changes.lights.lights.count == 0) return;
    const BoxTree moved(changes.disturbed);
    std::vector<Box> relit;
    for (uint32_t i = 0; i < lightReach_.size(); ++i) {
        Box& reach = lightReach_[i];
        if (i >= changes.lights.lights.first && i < changes.lights.lights.end()) {
            relit.push_back(std::exchange(reach, reachOf(state_.lights().lights()[i])));
            relit.push_back(reach);
        } else if (moved.any([&](const Box& box) { return reach.overlaps(box); })) {
            relit.push_back(reach);
        }
    }
    mark(moved);
    mark(BoxTree(relit));
}

void ProbePlan::mark(const BoxTree& changed) {
    for (uint32_t i = 0; i < count(); ++i) {
        markFaces(i,
                  [&](const Frustum& face) { return changed.any([&](const Box& box) { return face.touches(box); }); });
    }
}

void ProbePlan::markOtherMirrors() {
    --echoes_;
    for (uint32_t i = 0; i < count(); ++i) {
        for (uint32_t other = 0; other < count(); ++other) {
            if (other != i) markFaces(i, [&](const Frustum& face) { return face.touches(objectBounds_[other]); });
        }
    }
}

void ProbePlan::markFaces(uint32_t probe, const std::function<bool(const Frustum&)>& seesChange) {
    uint32_t& stale = set_.probes[probe].staleFaces;
    for (uint32_t face = 0; face < shader::probeFaces && stale != allFaces; ++face) {
        if (seesChange(frustum(probe, face))) stale |= mode_ == CubeMapMode::Tuned ? 1U << face : allFaces;
    }
}

bool ProbePlan::listStale() {
    stale_.clear();
    for (uint32_t i = 0; i < count(); ++i) {
        if (set_.probes[i].staleFaces != 0) stale_.push_back(i);
    }
    return !stale_.empty();
}

}  // namespace raygauge
