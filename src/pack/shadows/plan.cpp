#include "pack/shadows/plan.hpp"

#include <fmt/core.h>

#include <cstring>
#include <utility>

#include "pack/box_tree.hpp"
#include "raygauge/error.hpp"

namespace raygauge {
namespace {

template <typename Item>
bool sameBytes(std::span<const Item> a, std::span<const Item> b) {
    return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), a.size_bytes()) == 0);
}

}  // namespace

ShadowPlan::ShadowPlan(const SceneState& state, ShadowDemand demand, const Settings& settings, uint32_t maxAtlasSide)
    : demand_(std::move(demand)),
      atlas_(shadowTexels(settings), maxAtlasSide, demand_.largestSide()),
      budget_(atlas_.capacity()),
      updateLimit_(settings.shadowUpdates),
      limitsRedrawAll_(settings.updates == Updates::All),
      wanted_(demand_.mapCount()),
      contents_(demand_.mapCount()),
      tiles_(2 * demand_.mapCount()),
      views_(demand_.mapCount()) {
    if (demand_.essentialCount() * smallestShadowMap * smallestShadowMap > atlas_.capacity()) {
        throw InputError(fmt::format("{} shadow maps do not fit in {} MiB; raise the shadow memory",
                                     demand_.essentialCount(), settings.shadowMemoryMiB));
    }
    atlas_.shrinkTo(demand_.mostTexels(atlas_.pageSide()) * (state.dynamic() ? 2 : 1));  // with caches, or without
    info_.bytes = bytes();
}

uint64_t ShadowPlan::bytes() const {
    return views_.empty() ? 0 : atlas_.capacity() * shadowTexelBytes;
}

const ShadowWork& ShadowPlan::update(const SceneState& state, const shader::Frame& frame, bool redrawAll) {
    work_ = {};
    lateForProbes_ = false;
    const Sight sight(frame);
    const bool changed = noteInputs(state, sight) || behind_;
    const bool afresh = std::exchange(forgotten_, false) && (changed || hasHistory_);
    if (!changed && !afresh && !redrawAll) return work_;
    hasHistory_ = !afresh && (hasHistory_ || changed);
    if (afresh) {
        std::ranges::fill(tiles_, ShadowAtlas::Tile{});
        std::ranges::fill(contents_, Content{});
    }

    const std::vector before = std::exchange(wanted_, demand_.maps(state, sight, budget_, atlas_.pageSide()));
    markDisturbed(state.changes().disturbed);
    for (Content& content : contents_) content.disturbed = content.disturbed || redrawAll;
    std::vector<uint32_t> redrawn = staleMaps();
    const bool limited = updateLimit_ && !afresh && (!redrawAll || limitsRedrawAll_);
    if (limited) postponeBeyond(*updateLimit_, redrawn);

    for (const uint32_t map : redrawn) aim(map);
    const uint64_t room = reserveMaps(redrawn);
    reserveCaches(redrawAll ? std::span<const uint32_t>() : redrawn, before, room);
    atlas_.place(tiles_);

    for (const uint32_t map : redrawn) draw(map);
    const std::vector<uint32_t> left = staleMaps();  // postponed, or pushed aside by a larger tile
    for (const uint32_t map : left) {
        if (limited) {
            ++contents_[map].framesWaited;
        } else {
            draw(map);
        }
    }
    behind_ = limited && !left.empty();
    publish();
    return work_;
}

void ShadowPlan::abandonWork() {
    forgotten_ = hasHistory_ = true;
    std::ranges::fill(views_, shader::ShadowView{.halfSize = -1.0F});  // unlike any real one, so all are sent again
}

// Returns whether they differ from the last frame's.
bool ShadowPlan::noteInputs(const SceneState& state, const Sight& sight) {
    const std::span<const shader::Light> lights = state.lights().lights();
    if (sight_ == sight && sameBytes<shader::Light>(lights_, lights) && state.changes().disturbed.empty()) return false;
    sight_ = sight;
    lights_.assign(lights.begin(), lights.end());
    return true;
}

void ShadowPlan::markDisturbed(std::span<const Box> moved) {
    if (moved.empty()) return;
    const BoxTree tree(moved);
    for (uint32_t map = 0; map < contents_.size(); ++map) {
        Content& content = contents_[map];
        if (!tile(map).filled || content.disturbed) continue;
        content.disturbed = tree.any([&](const Box& box) { return content.frustum.touches(box); });
    }
}

std::vector<uint32_t> ShadowPlan::staleMaps() {
    std::vector<uint32_t> stale;
    for (uint32_t map = 0; map < contents_.size(); ++map) {
        const auto& [lens, size] = wanted_[map];
        if (size == 0) continue;
        const bool fits = tile(map).filled && tile(map).size == size && contents_[map].lens == lens;
        if (!fits || contents_[map].disturbed) stale.push_back(map);
    }
    return stale;
}

// Missing maps come first. The others take turns, each the more often the larger it is.
void ShadowPlan::postponeBeyond(uint32_t limit, std::vector<uint32_t>& stale) {
    if (stale.size() <= limit) return;
    std::ranges::stable_sort(stale, std::greater(), [&](uint32_t map) {
        return std::pair(!tile(map).filled, uint64_t{wanted_[map].size} * (contents_[map].framesWaited + 1));
    });
    stale.resize(limit);
}

void ShadowPlan::aim(uint32_t map) {
    const auto& [lens, size] = wanted_[map];
    Content& content = contents_[map];
    if (tile(map).size == size && content.lens == lens) return;
    if (tile(map).size != size) tile(map) = {.size = size};
    cache(map) = {.size = size};
    content.lens = lens;
    content.clipFromWorld = lens.clipFromWorld(size);
    content.frustum = lens.frustum(size);
}

// Returns the texels that are left. A map that is waiting to shrink is given up if there is no room for it as it is.
uint64_t ShadowPlan::reserveMaps(std::span<const uint32_t> redrawn) {
    for (uint32_t map = 0; map < contents_.size(); ++map) {
        tile(map).needed = wanted_[map].size > 0 && tile(map).filled;
        cache(map).needed = false;
    }
    for (const uint32_t map : redrawn) tile(map).needed = true;

    uint64_t texels = 0;
    for (uint32_t map = 0; map < contents_.size(); ++map) texels += tile(map).needed ? tile(map).texels() : 0;
    for (uint32_t map = 0; texels > atlas_.capacity(); ++map) {
        if (tile(map).needed && tile(map).size > wanted_[map].size) texels -= std::exchange(tile(map), {}).texels();
    }
    return atlas_.capacity() - texels;
}

// A cache is of no use to a light that is moving. A cascade's step, though, is rarely followed by another.
void ShadowPlan::reserveCaches(std::span<const uint32_t> redrawn, std::span<const ShadowDemand::Map> before,
                               uint64_t room) {
    for (const uint32_t map : redrawn) {
        const Content& content = contents_[map];
        const bool steady = content.lens.orthographic || content.lens == before[map].lens;
        if (!content.disturbed || !steady || cache(map).texels() > room) continue;
        cache(map).needed = true;
        room -= cache(map).texels();
    }
}

void ShadowPlan::draw(uint32_t map) {
    Content& content = contents_[map];
    const ShadowDraw view{content.clipFromWorld, content.frustum, atlas_.cornerOf(tile(map)), tile(map).size, map};
    if (cache(map).needed) {
        ShadowCopy copy{atlas_.cornerOf(cache(map)), view.corner, view.size};
        if (!std::exchange(cache(map).filled, true)) {
            work_.still.push_back(view);
            std::swap(copy.from, copy.to);
        }
        work_.copies.push_back(copy);
        work_.moving.push_back(view);
    } else {
        work_.whole.push_back(view);
    }
    tile(map).filled = true;
    content.disturbed = false;
    if (std::exchange(content.framesWaited, 0) > 0 && demand_.isForProbes(map)) lateForProbes_ = true;
}

// What shaders find under a map's number. While a face waits for one of its maps, any old one is better than none.
shader::ShadowView ShadowPlan::viewOf(uint32_t map) {
    const bool defers = demand_.defersToTwin(map);
    uint32_t shown = wanted_[map].size == 0 && defers ? demand_.twin(map) : map;
    if (wanted_[shown].size == 0) return {};
    if (!tile(shown).filled && defers) shown = demand_.twin(shown);
    if (!tile(shown).filled) return {};

    const uint32_t size = tile(shown).size;
    const float halfSize = 0.5F * static_cast<float>(size);
    return {.clipFromWorld = contents_[shown].clipFromWorld,
            .center = glm::vec2(atlas_.cornerOf(tile(shown))) + halfSize,
            .halfSize = halfSize,
            .texelSize = static_cast<float>(contents_[shown].lens.halfWidthWithBorder(size)) / halfSize};
}

void ShadowPlan::publish() {
    info_ = {.bytes = bytes()};
    for (uint32_t map = 0; map < views_.size(); ++map) {
        const shader::ShadowView view = viewOf(map);
        if (!sameBytes<shader::ShadowView>({&view, 1}, {&views_[map], 1})) {
            if (work_.views.count == 0) work_.views.first = map;
            work_.views.count = map + 1 - work_.views.first;
            views_[map] = view;
        }
        const uint32_t size = wanted_[map].size;
        if (size == 0) continue;
        info_.smallest = info_.count++ == 0 ? size : std::min(info_.smallest, size);
        info_.largest = std::max(info_.largest, size);
    }
}

}  // namespace raygauge
