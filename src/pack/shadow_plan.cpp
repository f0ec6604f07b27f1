#include "pack/shadow_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "pack/frame_data.hpp"
#include "raygauge/error.hpp"

namespace raygauge {
namespace {

constexpr uint32_t bytesPerTexel = 4;
constexpr uint32_t cubeFaces = 6;
constexpr uint32_t smallestTile = 8;
constexpr double borderTexels = 2.0;  // around what a tile must cover, so that the filter stays inside it
constexpr double widestSpotCosine = 0.5;
constexpr double cascadeRatio = 3.0;
constexpr float widestUsefulCascade = 0.6F;  // as a share of the last one

// Holds no point, so shaders go on to the next cascade.
constexpr glm::dmat4 nowhere{{0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {2.0, 2.0, 0.0, 1.0}};

float widthOf(const Box& box) {
    return std::max(box.max.x - box.min.x, box.max.y - box.min.y);
}

double spotCosine(const shader::Light& light) {
    return light.coneScale > 0.0F ? -light.coneOffset / light.coneScale : -1.0;
}

uint32_t viewCount(const shader::Light& light) {
    if (light.directional != 0) return shader::cascadeCount;
    return spotCosine(light) >= widestSpotCosine ? 1 : cubeFaces;
}

// The largest side at which `count` squares fit in an area, or 0.
uint32_t fitTiles(size_t count, glm::uvec2 area, uint32_t largest) {
    for (uint32_t side = largest; side >= smallestTile; side -= 2) {
        if (size_t{area.x / side} * (area.y / side) >= count) return side;
    }
    return 0;
}

glm::dmat4 lookAlong(const glm::dvec3& eye, const glm::dvec3& direction) {
    const glm::dvec3 up = std::abs(direction.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0);
    return glm::lookAt(eye, eye + direction, up);
}

double withBorder(double halfWidth, uint32_t tileSize) {
    return halfWidth * tileSize / (tileSize - 2.0 * borderTexels);
}

// The box, in light space, around what the camera sees between two depths.
Box sliceBounds(const shader::Frame& frame, const glm::mat4& lightFromWorld, float nearDepth, float farDepth) {
    const glm::vec2 half = 0.5F * glm::vec2(frame.size);
    Box box;
    for (const float depth : {nearDepth, farDepth}) {
        for (const glm::vec2 corner : {half, -half, glm::vec2(half.x, -half.y), glm::vec2(-half.x, half.y)}) {
            const glm::vec3 across = corner.x * frame.right + corner.y * frame.down;
            const glm::vec3 point =
                frame.eye + depth * frame.forward + (frame.orthographic != 0 ? 1.0F : depth) * across;
            box.grow(glm::vec3(lightFromWorld * glm::vec4(point, 1.0F)));
        }
    }
    return box;
}

}  // namespace

ShadowPlan::ShadowPlan(const SceneState& state, const Settings& settings, uint32_t maxAtlasSide, ShadowReaders readers)
    : nearPlane_(std::max(1e-5 * state.bounds().diagonal(), 1e-9)), readers_(readers) {
    uint32_t views = 0;
    for (const shader::Light& light : state.lights().lights()) {
        lights_.push_back({views, viewCount(light)});
        views += lights_.back().viewCount;
    }
    views_.resize(views);
    tiles_.resize(views);
    frusta_.resize(views, Frustum(glm::mat4(1.0F)));
    layOut(state, settings, maxAtlasSide);
}

// Cascades take a band at the top, half the atlas at most; the other maps share the rest evenly.
void ShadowPlan::layOut(const SceneState& state, const Settings& settings, uint32_t maxAtlasSide) {
    std::vector<uint32_t> cascades;
    std::vector<uint32_t> local;
    for (size_t light = 0; light < lights_.size(); ++light) {
        std::vector<uint32_t>& band = state.lights().lights()[light].directional != 0 ? cascades : local;
        const uint32_t unread = &band == &cascades ? unreadCascades() : 0;
        for (uint32_t i = unread; i < lights_[light].viewCount; ++i) band.push_back(lights_[light].firstView + i);
    }

    const double texels = settings.shadowMemoryMiB * 1048576.0 / bytesPerTexel;
    const uint32_t side = std::min(static_cast<uint32_t>(std::sqrt(texels)), maxAtlasSide);
    const uint32_t largest = std::min(settings.width, settings.height) > 540 ? 1024 : 512;  // more would not show
    uint32_t top = 0;
    const auto addBand = [&](std::span<const uint32_t> band, uint32_t height, uint32_t largestSide) {
        if (band.empty()) return;
        const uint32_t size = fitTiles(band.size(), {side, height}, largestSide);
        if (size == 0) {
            throw InputError(fmt::format("{} shadow maps do not fit in {} MiB; raise the shadow memory", views_.size(),
                                         settings.shadowMemoryMiB));
        }
        uint32_t columns = std::min(side / size, static_cast<uint32_t>(band.size()));
        const auto rows = static_cast<uint32_t>((band.size() + columns - 1) / columns);
        columns = static_cast<uint32_t>((band.size() + rows - 1) / rows);
        for (uint32_t i = 0; i < band.size(); ++i)
            tiles_[band[i]] = {{i % columns * size, top + i / columns * size}, size};
        top += rows * size;
        atlasSize_ = {std::max(atlasSize_.x, columns * size), top};
    };
    addBand(cascades, local.empty() ? side : side / 2, 2 * largest);
    addBand(local, side - top, largest);
}

void ShadowPlan::update(const SceneState& state, const shader::Frame& frame, bool redrawAll) {
    const SceneState::Changes& changes = state.changes();
    isStale_.assign(views_.size(), redrawAll);
    for (uint32_t i = 0; i < lights_.size(); ++i) {
        const shader::Light& light = state.lights().lights()[i];
        if (light.directional != 0) {
            aimCascades(light, lights_[i].firstView, state.bounds(), frame);
        } else if (!aimed_ || (i >= changes.lights.lights.first && i < changes.lights.lights.end())) {
            aimLocal(light, lights_[i]);
        }
    }
    aimed_ = true;

    stale_.clear();
    for (uint32_t view = 0; view < views_.size(); ++view) {
        const auto seen = [&](const Box& box) { return frusta_[view].touches(box); };
        if (tiles_[view].size > 0 && (isStale_[view] || std::ranges::any_of(changes.disturbed, seen)))
            stale_.push_back(view);
    }
}

void ShadowPlan::aimLocal(const shader::Light& light, shader::LightShadow shadow) {
    const float range = std::sqrt(light.rangeSquared);
    const Box reach{light.position - range, light.position + range};
    const bool spot = shadow.viewCount == 1;
    const double slope = withBorder(spot ? std::tan(std::acos(std::clamp(spotCosine(light), 0.1, 0.9999))) : 1.0,
                                    tiles_[shadow.firstView].size);
    for (uint32_t face = 0; face < shadow.viewCount; ++face) {
        glm::dvec3 axis(0.0);
        axis[static_cast<int>(face / 2)] = face % 2 == 0 ? 1.0 : -1.0;
        const glm::dmat4 viewFromWorld = lookAlong(light.position, spot ? glm::dvec3(light.direction) : axis);
        aim(shadow.firstView + face, perspectiveClipFromView(glm::dvec2(slope), nearPlane_) * viewFromWorld, slope,
            reach);
    }
}

// The last cascade holds the whole scene, for what mirrors show. The others follow the camera, so they are always
// redrawn: a timed frame does the work of a moving camera. One that would be hardly finer than the last is left out.
void ShadowPlan::aimCascades(const shader::Light& light, uint32_t firstView, const Box& scene,
                             const shader::Frame& frame) {
    const glm::dmat4 lightFromWorld = lookAlong(glm::dvec3(0.0), light.direction);
    const Box whole = scene.transformed(glm::mat4(lightFromWorld));
    const double margin = 0.01 * scene.diagonal() + 1e-9;

    const float middle = glm::dot(scene.center() - frame.eye, frame.forward);
    const float reach = glm::dot(scene.halfExtent(), glm::abs(frame.forward));
    const float nearest = std::max(middle - reach, frame.nearPlane);
    const float span = std::max(middle + reach - nearest, 0.0F);
    float sliceStart = nearest;
    for (uint32_t cascade = unreadCascades(); cascade < shader::cascadeCount; ++cascade) {
        const uint32_t view = firstView + cascade;
        Box box = whole;
        if (cascade + 1 < shader::cascadeCount) {
            const auto sliceEnd =
                static_cast<float>(nearest + span * std::pow(cascadeRatio, cascade + 1.5 - shader::cascadeCount));
            const Box slice = sliceBounds(frame, glm::mat4(lightFromWorld), sliceStart, sliceEnd);
            box = {glm::clamp(slice.min, whole.min, whole.max), glm::clamp(slice.max, whole.min, whole.max)};
            sliceStart = sliceEnd;
            if (widthOf(box) > widestUsefulCascade * widthOf(whole)) {
                aim(view, nowhere, 0.0, std::nullopt);
                continue;
            }
            isStale_[view] = true;
        }
        const double tight = std::max({double{box.halfExtent().x}, double{box.halfExtent().y}, 1e-3 * margin});
        const double halfWidth = withBorder(withBorder(tight, tiles_[view].size), tiles_[view].size);
        const glm::dmat4 centred = glm::translate(glm::dmat4(1.0), -glm::dvec3(box.center().x, box.center().y, 0.0));
        const glm::dmat4 clipFromLight =
            orthographicClipFromView(glm::dvec2(halfWidth), -whole.max.z - margin, -whole.min.z + margin);
        aim(view, clipFromLight * centred * lightFromWorld, halfWidth, std::nullopt);
    }
}

void ShadowPlan::aim(uint32_t view, const glm::dmat4& clipFromWorld, double halfWidth,
                     const std::optional<Box>& limit) {
    const Frustum frustum(glm::mat4(clipFromWorld), limit);
    if (aimed_ && frustum == frusta_[view] && glm::mat4(clipFromWorld) == views_[view].clipFromWorld) return;
    const float halfSize = 0.5F * static_cast<float>(tiles_[view].size);
    views_[view] = {.clipFromWorld = glm::mat4(clipFromWorld),
                    .center = glm::vec2(tiles_[view].corner) + halfSize,
                    .halfSize = halfSize,
                    .texelSize = static_cast<float>(halfWidth) / halfSize};
    frusta_[view] = frustum;
    isStale_[view] = true;
}

uint32_t ShadowPlan::unreadCascades() const {
    return readers_ == ShadowReaders::ProbesOnly ? shader::cascadeCount - 1 : 0;
}

std::vector<ShadowPlan::Strip> ShadowPlan::staleStrips() const {
    constexpr size_t longest = 16;  // a submission can end only between strips
    std::vector<Strip> strips;
    for (const uint32_t& view : stale_) {
        if (views_[view].clipFromWorld == glm::mat4(nowhere)) continue;
        const Tile& tile = tiles_[view];
        if (strips.empty() || strips.back().views.size() == longest || &view != &strips.back().views.back() + 1 ||
            tile.corner != strips.back().corner + glm::uvec2(strips.back().size.x, 0)) {
            strips.push_back({.views = {&view, size_t{0}}, .corner = tile.corner, .size = {0, tile.size}});
        }
        Strip& strip = strips.back();
        strip.views = {strip.views.data(), strip.views.size() + 1};
        strip.size.x += tile.size;
    }
    return strips;
}

ShadowMapInfo ShadowPlan::info() const {
    ShadowMapInfo info;
    for (const Tile& tile : tiles_) {
        if (tile.size == 0) continue;
        info.smallest = info.count++ == 0 ? tile.size : std::min(info.smallest, tile.size);
        info.largest = std::max(info.largest, tile.size);
    }
    if (info.count > 0) info.bytes = uint64_t{atlasSize_.x} * atlasSize_.y * bytesPerTexel;
    return info;
}

}  // namespace raygauge
