#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>
#include <span>

namespace raygauge {

/// Packs square tiles whose sides are powers of two, without a gap and without moving those that can stay.
/// The atlas is a grid of pages, and a page's texels are counted along a Morton curve. So a tile is a run of texels
/// that starts at a multiple of its length.
class ShadowAtlas {
public:
    struct Tile {
        uint32_t size = 0;
        std::optional<uint64_t> start;
        bool needed = false;  // any other keeps its place only until that is wanted
        bool filled = false;  // with what was drawn into it

        [[nodiscard]] uint64_t texels() const { return uint64_t{size} * size; }
    };

    /// The largest atlas within these limits. Its pages are `largestTile` wide, unless that would waste much.
    ShadowAtlas(uint64_t mostTexels, uint32_t maxSide, uint32_t largestTile);

    /// Gives up the pages that so many texels do not need.
    void shrinkTo(uint64_t texels);

    /// Finds a place for each needed tile that has none. Together, the needed ones must be within the capacity.
    /// A tile that is in the way loses its content, and also its place unless it is needed.
    void place(std::span<Tile> tiles) const;

    [[nodiscard]] glm::uvec2 cornerOf(const Tile& tile) const;
    [[nodiscard]] glm::uvec2 size() const { return pages_ * pageSide_; }
    [[nodiscard]] uint32_t pageSide() const { return pageSide_; }
    [[nodiscard]] uint64_t capacity() const { return pageTexels() * pages_.x * pages_.y; }

private:
    [[nodiscard]] uint64_t pageTexels() const { return uint64_t{pageSide_} * pageSide_; }

    uint32_t maxSide_;
    uint32_t pageSide_;
    glm::uvec2 pages_{0};
};

}  // namespace raygauge
