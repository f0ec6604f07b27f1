#pragma once

#include <span>
#include <vector>

#include "pack/shadows/sight.hpp"
#include "raygauge/technique.hpp"

namespace raygauge {

inline constexpr uint32_t smallestShadowMap = 8;
inline constexpr uint32_t shadowTexelBytes = 4;

[[nodiscard]] inline uint64_t shadowTexels(const Settings& settings) {
    return (uint64_t{settings.shadowMemoryMiB} << 20) / shadowTexelBytes;
}

/// Which shadow maps a frame reads, and at what size. That depends on the frame's pose and view alone, and never on
/// earlier frames or on what can move.
///
/// Each face of a point or spot light has two maps. The first is for what the camera sees, and follows the light's size
/// on screen. The second is for what only mirrors show. Probes read that one alone, and then it does not follow the
/// camera, since they would have to be redrawn with it. They likewise read only the widest cascade.
class ShadowDemand {
public:
    struct Map {
        ShadowLens lens;
        uint32_t size = 0;  // a power of two, or 0 if nothing reads the map
    };

    ShadowDemand(const SceneState& state, const Choices& choices, const Settings& settings);

    /// Together the maps stay within `capacity` texels, and each within `largest` to a side.
    [[nodiscard]] std::vector<Map> maps(const SceneState& state, const Sight& sight, uint64_t capacity,
                                        uint32_t largest) const;

    [[nodiscard]] std::span<const shader::LightShadow> lights() const { return lights_; }
    [[nodiscard]] size_t mapCount() const { return roles_.size(); }
    /// The other map of the same face. A cascade is its own.
    [[nodiscard]] uint32_t twin(uint32_t map) const { return roles_[map].twin; }
    /// Whether the twin may be read in this map's place.
    [[nodiscard]] bool defersToTwin(uint32_t map) const { return twin(map) > map; }
    [[nodiscard]] bool isForProbes(uint32_t map) const;

    /// How many maps there may have to be, however small.
    [[nodiscard]] size_t essentialCount() const;
    [[nodiscard]] uint32_t largestSide() const;
    /// The most that any frame could ask for.
    [[nodiscard]] uint64_t mostTexels(uint32_t largest) const;

    /// Equal for two demands that ask the same of every frame.
    [[nodiscard]] uint64_t hash() const;

private:
    enum class Kind : uint8_t { OnScreen, InMirrors, FinerCascade, WidestCascade };

    struct Role {
        Kind kind;
        uint32_t twin;
    };

    struct Mirror {
        Box part;
        uint32_t instance;
    };

    // All that sizes the maps. A side of 0 stands for a reader that there is not.
    struct Sizing {
        uint32_t screenSide = 0;  // of a face that is as high as the screen
        uint32_t probeSide = 0;
        uint32_t largestFace = 0;
        float leastDetail = 0.0F;  // of what is off screen, which glossy rays reach wherever the camera looks
    };

    struct Wish {
        ShadowLens lens;
        double side = 0.0;
    };

    void findMirrors(const SceneState& state, const Settings& settings);
    [[nodiscard]] double mirroredDetail(const SceneState& state, const Sight& sight) const;
    void wishForFaces(const shader::Light& light, const Sight& sight, double mirrored, std::span<Wish> wishes) const;
    void wishForCascades(const shader::Light& light, const SceneState& state, const Sight& sight,
                         std::span<Wish> wishes) const;
    [[nodiscard]] uint64_t allot(std::span<const Wish> wishes, bool forProbes, uint64_t capacity, uint32_t largest,
                                 std::span<Map> maps) const;

    Sizing sizing_;
    double nearPlane_;
    std::vector<shader::LightShadow> lights_;
    std::vector<Role> roles_;
    std::vector<Mirror> mirrors_;  // that send rays on
};

}  // namespace raygauge
