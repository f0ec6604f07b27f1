#include "pack/shadows/demand.hpp"

#include <algorithm>
#include <bit>
#include <numbers>
#include <tuple>
#include <utility>

#include "options/signals.hpp"
#include "pack/frame_data.hpp"
#include "pack/reflectors.hpp"
#include "pack/shadows/cascades.hpp"

namespace raygauge {
namespace {

constexpr uint32_t cubeFaces = 6;
constexpr double widestSpotCosine = 0.5;
constexpr uint32_t lowestScreen = 540;  // a smaller picture gets the maps of one this high
constexpr double leastMirroredDetail = 1.0 / 8;

// Along a face's side, for each pixel that the face spans on screen half way through the light's range.
constexpr double texelsPerPixel = 0.3;
// Where an even share of the memory would give each face a longer side than this, maps are sharper in proportion.
constexpr double ampleSide = 600.0;
constexpr double mostSharpening = 4.0;

double spotCosine(const shader::Light& light) {
    return light.coneScale > 0.0F ? -light.coneOffset / light.coneScale : -1.0;
}

uint32_t faceCount(const shader::Light& light) {
    return spotCosine(light) >= widestSpotCosine ? 1 : cubeFaces;
}

ShadowLens faceLens(const shader::Light& light, uint32_t face, bool spot, double nearPlane) {
    glm::dvec3 axis(0.0);
    axis[static_cast<int>(face / 2)] = face % 2 == 0 ? 1.0 : -1.0;
    return {.position = light.position,
            .direction = spot ? glm::dvec3(light.direction) : axis,
            .halfWidth = spot ? std::tan(std::acos(std::clamp(spotCosine(light), 0.1, 0.9999))) : 1.0,
            .nearPlane = nearPlane,
            .range = std::sqrt(light.rangeSquared)};
}

uint32_t nearestSide(double side, uint32_t largest) {
    const double bounded = std::clamp<double>(std::numbers::sqrt2 * side, smallestShadowMap, largest);
    return std::bit_floor(static_cast<uint32_t>(bounded));
}

uint64_t squared(uint64_t side) {
    return side * side;
}

}  // namespace

ShadowDemand::ShadowDemand(const SceneState& state, const Choices& choices, const Settings& settings)
    : nearPlane_(std::max(1e-5 * state.bounds().diagonal(), 1e-9)) {
    if (choices.reflections != Reflections::SkyOnly) findMirrors(state, settings);
    const bool glossy = isGlossy(choices, settings) && hasGlossyMaterial(state.packed().scene, settings);
    if (choices.usesProbes()) {
        if (glossy || !mirrors_.empty()) sizing_.probeSide = settings.probeSize;
        mirrors_.clear();
    } else if (glossy) {
        sizing_.leastDetail = leastMirroredDetail;
    }

    for (const shader::Light& light : state.lights().lights()) {
        const auto first = static_cast<uint32_t>(roles_.size());
        const uint32_t count = light.directional != 0 ? Cascades::countFor(state.bounds()) : faceCount(light);
        lights_.push_back({first, count});
        if (light.directional != 0) {
            for (uint32_t i = 0; i + 1 < count; ++i) roles_.push_back({Kind::FinerCascade, first + i});
            roles_.push_back({Kind::WidestCascade, first + count - 1});
        } else {
            for (uint32_t i = 0; i < count; ++i) roles_.push_back({Kind::OnScreen, first + count + i});
            for (uint32_t i = 0; i < count; ++i) roles_.push_back({Kind::InMirrors, first + i});
        }
    }

    const uint32_t height = std::max(settings.height, lowestScreen);
    const double evenSide =
        std::sqrt(static_cast<double>(shadowTexels(settings)) / std::max<double>(essentialCount(), 1));
    const double sharpening = std::clamp(evenSide / ampleSide, 1.0, mostSharpening);
    if (choices.shadows == Shadows::Maps)
        sizing_.screenSide = static_cast<uint32_t>(texelsPerPixel * sharpening * height);
    sizing_.largestFace = std::min(std::bit_ceil(height / 2), 2048U);
}

void ShadowDemand::findMirrors(const SceneState& state, const Settings& settings) {
    const std::vector<bool> reflects = reflectingMaterials(state.packed().scene, settings);
    for (const PackedObject& object : objectsOf(state.geometry())) {
        if (!reflects[object.material]) continue;
        const Range instances = state.geometry().meshes[object.mesh].instances;
        for (uint32_t i = instances.first; i < instances.end(); ++i) mirrors_.push_back({object.bounds, i});
    }
}

// How finely mirrors show what is off screen, as a share of how the camera would: the smaller a mirror is on screen,
// the less. Without one in sight, no ray leaves the view.
double ShadowDemand::mirroredDetail(const SceneState& state, const Sight& sight) const {
    double detail = sizing_.leastDetail;
    for (const Mirror& mirror : mirrors_) {
        const Box box = state.boundsOf(mirror.part, mirror.instance);
        if (!sight.sees(box)) continue;
        detail = std::max({detail, sight.apparentRadius(box.center(), 0.5 * box.diagonal()), leastMirroredDetail});
    }
    return detail == 0.0 ? 0.0 : std::min(std::exp2(std::floor(std::log2(detail))), 1.0);
}

void ShadowDemand::wishForFaces(const shader::Light& light, const Sight& sight, double mirrored,
                                std::span<Wish> wishes) const {
    const size_t count = wishes.size() / 2;
    for (uint32_t face = 0; face < count; ++face) {
        const ShadowLens lens = faceLens(light, face, count == 1, nearPlane_);
        const double radius = sight.apparentRadius(lens.position + 0.5 * lens.range * lens.direction, 0.5 * lens.range);
        const double side = sizing_.screenSide * radius * lens.halfWidth;
        const bool seen = sight.sees(lens);
        wishes[face] = {lens, seen ? side : 0.0};
        wishes[count + face] = {lens, std::max<double>(sizing_.probeSide, seen ? 0.0 : mirrored * side)};
    }
}

void ShadowDemand::wishForCascades(const shader::Light& light, const SceneState& state, const Sight& sight,
                                   std::span<Wish> wishes) const {
    const Cascades cascades(light.direction, state.bounds(), state.geometry().origin);
    const double side = 2.0 * sizing_.largestFace;
    wishes.back() = {cascades.widest(), side};
    for (uint32_t steps = 1; steps < wishes.size() && sizing_.screenSide > 0; ++steps) {
        if (const auto lens = cascades.finer(steps, sight)) wishes[wishes.size() - 1 - steps] = {*lens, side};
    }
}

std::vector<ShadowDemand::Map> ShadowDemand::maps(const SceneState& state, const Sight& sight, uint64_t capacity,
                                                  uint32_t largest) const {
    std::vector<Wish> wishes(mapCount());
    const double mirrored = mirroredDetail(state, sight);
    for (size_t i = 0; i < lights_.size(); ++i) {
        const shader::Light& light = state.lights().lights()[i];
        const auto [first, count] = lights_[i];
        if (light.directional != 0) {
            wishForCascades(light, state, sight, std::span(wishes).subspan(first, count));
        } else {
            wishForFaces(light, sight, mirrored, std::span(wishes).subspan(first, size_t{2} * count));
        }
    }

    std::vector<Map> maps(mapCount());
    const uint64_t half = std::max(capacity / 2, essentialCount() * squared(smallestShadowMap));
    const uint64_t taken = allot(wishes, true, sizing_.screenSide > 0 ? half : capacity, largest, maps);
    std::ignore = allot(wishes, false, capacity - taken, largest, maps);
    return maps;
}

// Gives the maps that probes read, or else the others, the sizes nearest to their wishes. While that is too much, it
// halves them in turn, starting with those that were rounded up most. Returns the texels that they take.
uint64_t ShadowDemand::allot(std::span<const Wish> wishes, bool forProbes, uint64_t capacity, uint32_t largest,
                             std::span<Map> maps) const {
    uint64_t texels = 0;
    const auto resize = [&](uint32_t map, uint32_t size) {
        if (defersToTwin(map) && size <= maps[twin(map)].size) size = 0;
        if (size < smallestShadowMap && size > 0) size = roles_[map].kind == Kind::FinerCascade ? 0 : smallestShadowMap;
        texels += squared(size) - squared(std::exchange(maps[map].size, size));
    };

    std::vector<std::pair<double, uint32_t>> turns;
    for (uint32_t map = 0; map < mapCount(); ++map) {
        maps[map].lens = wishes[map].lens;
        if (wishes[map].side == 0.0 || isForProbes(map) != forProbes) continue;
        const uint32_t size = nearestSide(
            wishes[map].side, wishes[map].lens.orthographic ? largest : std::min(largest, sizing_.largestFace));
        resize(map, size);
        turns.emplace_back(wishes[map].side / size, map);
    }
    if (texels > capacity) std::ranges::sort(turns);
    for (size_t turn = 0; texels > capacity; ++turn) {
        const uint32_t map = turns[turn % turns.size()].second;
        resize(map, maps[map].size / 2);
    }
    return texels;
}

bool ShadowDemand::isForProbes(uint32_t map) const {
    return sizing_.probeSide > 0 && (roles_[map].kind == Kind::InMirrors || roles_[map].kind == Kind::WidestCascade);
}

size_t ShadowDemand::essentialCount() const {
    return std::ranges::count(roles_, Kind::OnScreen, &Role::kind) +
           std::ranges::count(roles_, Kind::WidestCascade, &Role::kind);
}

uint32_t ShadowDemand::largestSide() const {
    return std::ranges::count(roles_, Kind::WidestCascade, &Role::kind) > 0 ? 2 * sizing_.largestFace
                                                                            : sizing_.largestFace;
}

uint64_t ShadowDemand::mostTexels(uint32_t largest) const {
    const uint32_t face = std::min(largest, sizing_.largestFace);
    const bool camera = sizing_.screenSide > 0;
    uint64_t texels = 0;
    for (const Role& role : roles_) {
        if (role.kind == Kind::WidestCascade || (camera && role.kind == Kind::FinerCascade)) texels += squared(largest);
        if (role.kind == Kind::OnScreen && camera) texels += squared(face);
        if (role.kind == Kind::InMirrors && sizing_.probeSide > 0)
            texels += squared(nearestSide(sizing_.probeSide, face));
    }
    return texels;
}

uint64_t ShadowDemand::hash() const {
    std::string bytes;
    const auto append = [&](auto items) {
        bytes.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
    };
    append(std::span(&sizing_, 1));
    append(std::span(mirrors_));
    return std::hash<std::string>()(bytes);
}

}  // namespace raygauge
