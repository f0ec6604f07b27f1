#pragma once

#include <span>
#include <vector>

#include "pack/packed_scene.hpp"
#include "raygauge/settings.hpp"

namespace raygauge {

/// The scene's lights as shaders read them, with the grids that find them, kept current with a pose.
/// Lights that move have a grid of their own, so that they do not cost the others a rebuild.
class LightSet {
public:
    /// What the last update rewrote: always a tail of lights() and a tail of cellWords().
    struct Changes {
        Range lights;
        Range cellWords;
    };

    LightSet(const Pose& pose, const glm::dvec3& origin, float sceneDiagonal, const Settings& settings);

    Changes update(const Pose& pose);

    [[nodiscard]] std::span<const shader::Light> lights() const { return lights_; }
    /// The first of lights(): those that no animation moves.
    [[nodiscard]] std::span<const shader::Light> stillLights() const { return lights().first(moving_.first); }
    [[nodiscard]] std::span<const uint32_t> cellWords() const { return cellWords_; }
    [[nodiscard]] std::span<const shader::LightGrid> grids() const { return grids_; }
    [[nodiscard]] const Falloff& falloff() const { return falloff_; }
    [[nodiscard]] bool anyMoving() const { return moving_.count > 0; }
    [[nodiscard]] bool anyOfType(LightType type) const;

private:
    struct Source {
        uint32_t node;
        uint32_t light;
        LightType type;
    };

    [[nodiscard]] shader::Light pack(const Pose& pose, const Source& source) const;
    [[nodiscard]] bool reachesEverywhere(uint32_t light) const;
    void addGrid(Range range, size_t maxWords);
    void rebuildGrids();
    void rebuildMovingGrid();

    glm::dvec3 origin_;
    float sceneDiagonal_;
    LightCulling culling_;
    float rangeScale_;
    std::vector<Source> sources_;
    Range moving_;  // the last ones
    uint64_t revision_;
    Falloff falloff_;

    std::vector<shader::Light> lights_;
    std::vector<uint32_t> cellWords_;
    std::vector<shader::LightGrid> grids_;
    uint32_t stillWords_ = 0;
    size_t stillGrids_ = 0;
};

}  // namespace raygauge
