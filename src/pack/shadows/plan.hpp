#pragma once

#include "pack/shadows/atlas.hpp"
#include "pack/shadows/demand.hpp"
#include "raygauge/renderer.hpp"

namespace raygauge {

/// A map to draw, and its tile in the atlas.
struct ShadowDraw {
    glm::mat4 clipFromWorld;
    Frustum frustum;
    glm::uvec2 corner;
    uint32_t size;
    uint32_t map;  // its number, which stays from frame to frame
};

/// From one tile of the atlas to another.
struct ShadowCopy {
    glm::uvec2 from;
    glm::uvec2 to;
    uint32_t size;
};

/// What a frame does to the atlas, in this order.
struct ShadowWork {
    Range views;                     // to upload
    std::vector<ShadowDraw> whole;   // to clear, and draw all casters into
    std::vector<ShadowDraw> still;   // to clear, and draw the still casters into
    std::vector<ShadowCopy> copies;  // of still casters, into the cache or back. They do not overlap.
    std::vector<ShadowDraw> moving;  // to draw the moving casters over

    [[nodiscard]] size_t mapCount() const { return whole.size() + moving.size(); }
    [[nodiscard]] bool empty() const { return views.count == 0 && mapCount() == 0; }
};

/// Keeps track of what the shadow atlas holds, and works out the least that makes it what a frame needs. For either
/// API.
///
/// The maps come first. The room that they leave caches the still casters of the maps in which something moves, and
/// keeps maps that have gone out of sight. So a lack of room there costs time, and never changes the picture.
class ShadowPlan {
public:
    /// Throws InputError when the lights do not fit in Settings::shadowMemoryMiB.
    ShadowPlan(const SceneState& state, ShadowDemand demand, const Settings& settings, uint32_t maxAtlasSide);

    /// Call after each SceneState::update, and do the work before the next call.
    const ShadowWork& update(const SceneState& state, const shader::Frame& frame, bool redrawAll);
    /// Makes the next frame independent of those before it, down to where each tile lies.
    void forget() { forgotten_ = true; }
    /// The last update's work was not done, so nothing in the atlas or its views can be trusted.
    void abandonWork();

    [[nodiscard]] glm::uvec2 atlasSize() const { return atlas_.size(); }
    [[nodiscard]] uint64_t bytes() const;
    [[nodiscard]] std::span<const shader::LightShadow> lights() const { return demand_.lights(); }
    [[nodiscard]] std::span<const shader::ShadowView> views() const { return views_; }
    /// Of the maps that the last frame read.
    [[nodiscard]] const ShadowMapInfo& info() const { return info_; }
    /// Whether the last frame drew a map that probes read, and that Settings::shadowUpdates had kept waiting.
    [[nodiscard]] bool lateForProbes() const { return lateForProbes_; }

private:
    // What was last drawn into a map's tile.
    struct Content {
        ShadowLens lens;
        glm::mat4 clipFromWorld{0.0F};
        Frustum frustum = Frustum::everything();
        bool disturbed = false;  // something has moved in it since
        uint32_t framesWaited = 0;
    };

    [[nodiscard]] ShadowAtlas::Tile& tile(uint32_t map) { return tiles_[map]; }
    [[nodiscard]] ShadowAtlas::Tile& cache(uint32_t map) { return tiles_[contents_.size() + map]; }

    bool noteInputs(const SceneState& state, const Sight& sight);
    void markDisturbed(std::span<const Box> moved);
    [[nodiscard]] std::vector<uint32_t> staleMaps();
    void postponeBeyond(uint32_t limit, std::vector<uint32_t>& stale);
    void aim(uint32_t map);
    uint64_t reserveMaps(std::span<const uint32_t> redrawn);
    void reserveCaches(std::span<const uint32_t> redrawn, std::span<const ShadowDemand::Map> before, uint64_t room);
    void draw(uint32_t map);
    [[nodiscard]] shader::ShadowView viewOf(uint32_t map);
    void publish();

    ShadowDemand demand_;
    ShadowAtlas atlas_;
    uint64_t budget_;  // in texels. The atlas is smaller only where no frame could use them all.
    std::optional<uint32_t> updateLimit_;
    bool limitsRedrawAll_;

    std::optional<Sight> sight_;
    std::vector<shader::Light> lights_;
    std::vector<ShadowDemand::Map> wanted_;
    std::vector<Content> contents_;
    std::vector<ShadowAtlas::Tile> tiles_;  // the maps', then their caches'
    std::vector<shader::ShadowView> views_;
    ShadowWork work_;
    ShadowMapInfo info_;
    bool forgotten_ = true;
    bool hasHistory_ = false;  // the atlas is not as it would be drawn from nothing
    bool behind_ = false;      // stale maps are waiting
    bool lateForProbes_ = false;
};

}  // namespace raygauge
