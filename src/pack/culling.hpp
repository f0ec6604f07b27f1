#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "pack/scene_state.hpp"

namespace raygauge {

class Frustum {
public:
    /// `limit` stands in for a far plane.
    explicit Frustum(const glm::mat4& clipFromWorld, const std::optional<Box>& limit = {});

    [[nodiscard]] static Frustum everything() { return Frustum(glm::mat4(0.0F)); }

    /// May answer yes for a box just outside, never no for one inside.
    [[nodiscard]] bool touches(const Box& box) const;

    /// The same for boxes in an object's space, without the limit.
    [[nodiscard]] Frustum inSpaceOf(const glm::mat4& worldFromObject) const;

    bool operator==(const Frustum&) const = default;

private:
    std::array<glm::vec4, 5> planes_{};
    std::optional<Box> limit_;
};

/// Which instances to take: all, those that can never move or deform, or the others.
enum class Mobility : uint8_t { Any, Still, Moving };

/// Calls `visit` for each chunk that may show, with a run of its mesh's instances that are all mirrored or all not.
void forEachVisible(const SceneState& state, const Frustum& frustum,
                    const std::function<void(const Chunk&, Range instances)>& visit, Mobility mobility = Mobility::Any);

/// The side of a triangle that is not drawn. A mirrored instance swaps them.
enum class CulledSide : uint8_t { None, Back, Front };

[[nodiscard]] CulledSide culledSide(const SceneState& state, const Chunk& chunk, Range instances);

/// A G-buffer holds one surface a pixel. Without rays to go on through BLEND and thin glass, those are drawn
/// afterwards.
enum class Surfaces : uint8_t { All, Opaque, SeeThrough };

[[nodiscard]] bool includes(Surfaces surfaces, const SceneState& state, const Chunk& chunk);

struct Draw {
    Range triangles;
    Range instances;
};

/// Visible geometry, grouped by the state that draws it and merged into few draws.
class DrawList {
public:
    void collect(const SceneState& state, const Frustum& frustum, Surfaces surfaces = Surfaces::All,
                 Mobility mobility = Mobility::Any);

    [[nodiscard]] const std::vector<Draw>& draws(bool alpha, CulledSide side) const {
        return draws_[alpha ? 1 : 0][static_cast<size_t>(side)];
    }

    [[nodiscard]] uint64_t triangleCount() const { return triangleCount_; }

private:
    std::array<std::array<std::vector<Draw>, 3>, 2> draws_;
    uint64_t triangleCount_ = 0;
};

}  // namespace raygauge
