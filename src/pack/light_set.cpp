#include "pack/light_set.hpp"

#include <algorithm>
#include <glm/trigonometric.hpp>

#include "pack/light_grid.hpp"
#include "raygauge/error.hpp"
#include "scene/plateau.hpp"

namespace raygauge {
namespace {

constexpr size_t maxStillWords = size_t{4} << 20;
constexpr size_t movingWordsPerLight = 48;  // rebuilt and uploaded every frame, so coarser

float apparentRadius(const Light& light, const Softness& softness) {
    if (light.type != LightType::Directional) return light.radius.value_or(softness.lightRadius);
    return std::sin(glm::radians(softness.sunAngle / 2));
}

}  // namespace

LightSet::LightSet(const Pose& pose, const glm::dvec3& origin, float sceneDiagonal, const Settings& settings)
    : origin_(origin),
      sceneDiagonal_(sceneDiagonal),
      culling_(settings.lightCulling),
      rangeScale_(settings.rangeScale),
      revision_(pose.lightingRevision()),
      falloff_(pose.falloff()) {
    const Scene& scene = pose.scene();
    for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
        if (const auto light = scene.nodes[node].light) sources_.push_back({node, *light, scene.lights[*light].type});
    }
    const auto moving = std::ranges::stable_partition(sources_, [&](const Source& s) { return !pose.moves(s.node); });
    moving_ = {static_cast<uint32_t>(sources_.size() - moving.size()), static_cast<uint32_t>(moving.size())};
    for (const Source& source : sources_) lights_.push_back(pack(pose, source));
    rebuildGrids();
}

// A grid depends on where its lights are and how far they reach, so one that flickers or turns rebuilds none.
LightSet::Changes LightSet::update(const Pose& pose) {
    const bool edited = pose.lightingRevision() != revision_;
    const Range repacked = edited ? Range{0, moving_.end()} : moving_;
    bool resized = false;
    bool moved = false;
    bool turned = false;
    for (uint32_t i = repacked.first; i < repacked.end(); ++i) {
        const shader::Light light = pack(pose, sources_[i]);
        resized = resized || light.rangeSquared != lights_[i].rangeSquared;
        moved = moved || light.position != lights_[i].position;
        turned = turned || light.direction != lights_[i].direction;
        lights_[i] = light;
    }
    falloff_ = pose.falloff();
    revision_ = pose.lightingRevision();

    if (resized) {
        rebuildGrids();
    } else if (moved) {
        rebuildMovingGrid();
    }
    const auto words = static_cast<uint32_t>(cellWords_.size());
    const uint32_t firstWord = resized ? 0 : stillWords_;
    return {.lights = edited || moved || turned ? repacked : Range{},
            .cellWords = resized || moved ? Range{firstWord, words - firstWord} : Range{}};
}

bool LightSet::anyOfType(LightType type) const {
    return std::ranges::find(sources_, type, &Source::type) != sources_.end();
}

shader::Light LightSet::pack(const Pose& pose, const Source& source) const {
    const Light& light = pose.lights()[source.light];
    if (light.type != source.type) throw InputError("a light cannot change its type once a renderer is set up");
    const glm::dmat4 worldFromLight = recentred(pose.worldFromNode(source.node), origin_);
    const glm::dvec3 back(worldFromLight[2]);
    shader::Light packed{
        .position = glm::vec3(worldFromLight[3]),
        .rangeSquared = shader::noRange,
        .intensity = light.color * light.intensity,
        .inverseRange = 0.0F,
        .direction = glm::length(back) > 0.0 ? glm::vec3(-glm::normalize(back)) : glm::vec3(0.0F, 0.0F, -1.0F),
        .directional = light.type == LightType::Directional ? 1U : 0U,
        .coneScale = 0.0F,
        .coneOffset = 1.0F,
        .inverseGamma = inverseGamma(pose.falloff(), light),
        .radius = apparentRadius(light, pose.scene().softness),
    };
    if (light.range && light.type != LightType::Directional) {
        const float range = std::max(*light.range * rangeScale_, std::numeric_limits<float>::min());
        packed.rangeSquared = std::min(range * range, shader::noRange);
        packed.inverseRange = 1.0F / range;
    }
    if (light.type == LightType::Spot) {
        packed.coneScale = 1.0F / std::max(std::cos(light.innerConeAngle) - std::cos(light.outerConeAngle), 1e-3F);
        packed.coneOffset = -std::cos(light.outerConeAngle) * packed.coneScale;
    }
    return packed;
}

// Such a light would fill every cell, and stretch the grid.
bool LightSet::reachesEverywhere(uint32_t light) const {
    return lights_[light].rangeSquared >= sceneDiagonal_ * sceneDiagonal_;
}

// Without a grid the same lights still come in the same order, so every mode rounds its sum alike.
void LightSet::addGrid(Range range, size_t maxWords) {
    std::vector<uint32_t> members;
    for (uint32_t i = range.first; i < range.end(); ++i) {
        if (!reachesEverywhere(i)) members.push_back(i);
    }
    if (members.empty()) return;
    grids_.push_back(culling_ == LightCulling::Grid ? appendLightGrid(cellWords_, members, lights_, maxWords)
                                                    : appendLightList(cellWords_, members));
}

void LightSet::rebuildGrids() {
    cellWords_.clear();
    grids_.clear();
    std::vector<uint32_t> everywhere;
    for (uint32_t i = 0; i < lights_.size(); ++i) {
        if (reachesEverywhere(i)) everywhere.push_back(i);
    }
    if (!everywhere.empty()) grids_.push_back(appendLightList(cellWords_, everywhere));
    addGrid({0, moving_.first}, maxStillWords);
    stillWords_ = static_cast<uint32_t>(cellWords_.size());
    stillGrids_ = grids_.size();
    rebuildMovingGrid();
}

void LightSet::rebuildMovingGrid() {
    cellWords_.resize(stillWords_);
    grids_.resize(stillGrids_);
    addGrid(moving_, movingWordsPerLight * moving_.count);
}

}  // namespace raygauge
