#pragma once

#include <span>
#include <vector>

#include "pack/culling.hpp"
#include "raygauge/renderer.hpp"

namespace raygauge {

/// Who reads the maps. Probes have no use for the cascades that follow the camera.
enum class ShadowReaders : uint8_t { Camera, ProbesOnly };

/// Where each light's shadow maps lie in the atlas, what they look at, and which need redrawing. For either API.
class ShadowPlan {
public:
    struct Tile {
        glm::uvec2 corner{0};
        uint32_t size = 0;
    };

    /// Views whose tiles lie side by side.
    struct Strip {
        std::span<const uint32_t> views;
        glm::uvec2 corner{0};
        glm::uvec2 size{0};
    };

    /// Throws InputError when the lights do not fit in Settings::shadowMemoryMiB.
    ShadowPlan(const SceneState& state, const Settings& settings, uint32_t maxAtlasSide,
               ShadowReaders readers = ShadowReaders::Camera);

    /// Call after each SceneState::update. The first call finds every view stale.
    void update(const SceneState& state, const shader::Frame& frame, bool redrawAll);

    [[nodiscard]] glm::uvec2 atlasSize() const { return atlasSize_; }
    [[nodiscard]] std::span<const shader::LightShadow> lights() const { return lights_; }
    [[nodiscard]] std::span<const shader::ShadowView> views() const { return views_; }
    [[nodiscard]] std::span<const Tile> tiles() const { return tiles_; }
    [[nodiscard]] const Tile& tile(uint32_t view) const { return tiles_[view]; }
    [[nodiscard]] const Frustum& frustum(uint32_t view) const { return frusta_[view]; }
    /// The views to upload and redraw in this frame, ascending.
    [[nodiscard]] std::span<const uint32_t> stale() const { return stale_; }
    /// Those of them that are in use, grouped so that each group fills a rectangle and no fresh tile is loaded or
    /// stored.
    [[nodiscard]] std::vector<Strip> staleStrips() const;
    [[nodiscard]] ShadowMapInfo info() const;

private:
    void layOut(const SceneState& state, const Settings& settings, uint32_t maxAtlasSide);
    [[nodiscard]] uint32_t unreadCascades() const;
    void aimLocal(const shader::Light& light, shader::LightShadow shadow);
    void aimCascades(const shader::Light& light, uint32_t firstView, const Box& scene, const shader::Frame& frame);
    void aim(uint32_t view, const glm::dmat4& clipFromWorld, double halfWidth, const std::optional<Box>& limit);

    glm::uvec2 atlasSize_{1};
    double nearPlane_;
    ShadowReaders readers_;
    std::vector<shader::LightShadow> lights_;
    std::vector<shader::ShadowView> views_;
    std::vector<Tile> tiles_;
    std::vector<Frustum> frusta_;
    std::vector<bool> isStale_;
    std::vector<uint32_t> stale_;
    bool aimed_ = false;
};

}  // namespace raygauge
