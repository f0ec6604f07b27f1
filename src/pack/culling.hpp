#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "pack/scene_state.hpp"

namespace raygauge {

class Frustum {
public:
    /// `reach` stands in for a far plane.
    explicit Frustum(const glm::mat4& clipFromWorld, const std::optional<Ball>& reach = {});

    [[nodiscard]] static Frustum everything() { return Frustum(glm::mat4(0.0F)); }

    /// May answer yes for a box just outside, never no for one inside.
    [[nodiscard]] bool touches(const Box& box) const;

    /// The same for boxes in an object's space, without the reach.
    [[nodiscard]] Frustum inSpaceOf(const glm::mat4& worldFromObject) const;

    [[nodiscard]] const std::optional<Ball>& reach() const { return reach_; }

    bool operator==(const Frustum&) const = default;

private:
    std::array<glm::vec4, 5> planes_{};
    std::optional<Ball> reach_;
};

/// What a raster pass looks through. The default one sees everything, in full detail.
struct RasterView {
    glm::mat4 clipFromWorld{0.0F};
    Frustum frustum = Frustum::everything();
    glm::uvec2 size{1};
    float lodError = 0.0F;  // in its pixels

    [[nodiscard]] static RasterView ofCamera(const shader::Frame& frame) {
        return {frame.clipFromWorld, Frustum(frame.clipFromWorld), frame.size, frame.lodError};
    }

    /// The same error in metres, where clip w is 1.
    [[nodiscard]] float errorPerDepth() const;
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

/// Calls `visit` with the triangles that stand for the chunk in the view, for each run of instances that share them.
void forEachLevelOfDetail(const SceneState& state, const RasterView& view, const Chunk& chunk, Range instances,
                          const std::function<void(const Draw&)>& visit);

/// Visible geometry, grouped by the state that draws it and merged into few draws.
class DrawList {
public:
    /// Draws that share their pipeline state.
    struct Batch {
        bool alpha = false;
        CulledSide side = CulledSide::None;
        std::vector<Draw> draws;
    };

    void collect(const SceneState& state, const RasterView& view, Surfaces surfaces = Surfaces::All,
                 Mobility mobility = Mobility::Any);

    /// In the order to draw them: the opaque ones first, so that they can spare the others their alpha test.
    [[nodiscard]] std::span<const Batch> batches() const { return batches_; }
    [[nodiscard]] uint64_t triangleCount() const { return triangleCount_; }

private:
    std::array<Batch, 6> batches_{{{false, CulledSide::Back},
                                   {false, CulledSide::Front},
                                   {false, CulledSide::None},
                                   {true, CulledSide::Back},
                                   {true, CulledSide::Front},
                                   {true, CulledSide::None}}};
    uint64_t triangleCount_ = 0;
};

}  // namespace raygauge
