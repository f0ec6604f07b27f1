#pragma once

#include <vector>

#include "pack/light_buffers/outline.hpp"

namespace raygauge {

/// The entries of some cells, as shaders/light_buffer_layout.h describes them.
struct CellLists {
    std::vector<uint32_t> starts;  // of each cell's entries
    std::vector<uint32_t> keys;
    std::vector<uint32_t> triangles;
    size_t leftOut = 0;    // of cells that were full
    bool swamped = false;  // its cells would be half full on average, so it has no lists
};

/// Rasterizes triangles into the cells of one face, conservatively: a subcell lists each triangle that a ray through it
/// could meet, unless an opaque one that fills the subcell lies before it.
class FaceRasterizer {
public:
    explicit FaceRasterizer(const LightFace& face);

    /// `corners` are given about the buffer's centre.
    void draw(const TriangleCorners& corners, uint32_t triangle, bool opaque);

    /// Grows with the time and the memory that drawing has taken. It is close to the bytes of the lists.
    [[nodiscard]] size_t effort() const { return visits_ + 5 * fragments_.size(); }
    [[nodiscard]] CellLists lists() &&;

private:
    /// A triangle's part in a cell.
    struct Fragment {
        uint32_t cell;
        uint32_t triangle;
        uint16_t depth;
        uint16_t subcells;
    };

    [[nodiscard]] bool isSwamped() const {
        return fragments_.size() > darkDepths_.size() * shader::mostCellEntries / 2;
    }
    [[nodiscard]] uint16_t unhidden(const Fragment& fragment) const;

    LightFace face_;
    uint32_t side_;
    std::vector<std::array<uint16_t, shader::subcellCount>> darkDepths_;  // past which no light gets, for each subcell
    std::vector<Fragment> fragments_;
    size_t visits_ = 0;  // to cells
};

}  // namespace raygauge
