#include "pack/light_buffers/face_lists.hpp"

#include <algorithm>
#include <bit>
#include <glm/geometric.hpp>
#include <numeric>

#include "pack/box.hpp"

namespace raygauge {
namespace {

constexpr int subcellSide = shader::subcellSide;

// Subcells of one row, from `first` up to but not including `end`.
struct SubcellRun {
    int first = 0;
    int end = 0;
};

// The runs of the rows of subcells that make up a row of cells.
using SubcellRows = std::array<SubcellRun, subcellSide>;

uint16_t subcellsIn(const SubcellRows& rows, int cell) {
    const auto below = [&](int subcell) {
        return (1U << std::clamp(subcell - cell * subcellSide, 0, subcellSide)) - 1;
    };
    uint32_t bits = 0;
    for (int row = 0; row < subcellSide; ++row)
        bits |= (below(rows[row].end) & ~below(rows[row].first)) << (row * subcellSide);
    return static_cast<uint16_t>(bits);
}

// An outline in units of subcells. Its bounds hold for any edge normal and any slope, so a sliver, whose normals are
// mostly rounding, is safe too.
class ScannedOutline {
public:
    ScannedOutline(const Outline& outline, int subcells)
        : subcells_(subcells), margin_(0.5F * static_cast<float>(subcells) * outline.margin + 1e-3F) {
        std::array<glm::vec3, Outline::mostCorners> storage{};
        const auto corners = std::span(storage).first(outline.count);
        std::ranges::transform(outline.polygon(), corners.begin(), [&](const glm::vec3& corner) {
            return glm::vec3(0.5F * static_cast<float>(subcells) * (glm::vec2(corner) + 1.0F), corner.z);
        });
        glm::vec3 normal(0.0F);
        for (size_t i = 2; i < corners.size(); ++i)
            normal += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
        hasArea_ = std::abs(normal.z) > 1e-6F;
        if (hasArea_) slope_ = -glm::vec2(normal) / normal.z;
        anchor_ = corners[0];

        glm::vec3 from = corners.back();
        for (const glm::vec3& to : corners) {
            bounds_.grow(to);
            const float height = to.z - glm::dot(slope_, glm::vec2(to) - anchor_);
            heights_ = {std::min(heights_.x, height), std::max(heights_.y, height)};
            addEdge(from, std::copysign(1.0F, normal.z) * glm::vec2(from.y - to.y, to.x - from.x), corners);
            from = to;
        }
    }

    [[nodiscard]] SubcellRun rows() const { return touchedBetween(bounds_.min.y - margin_, bounds_.max.y + margin_); }

    [[nodiscard]] SubcellRun touched(int row) const {
        const glm::vec2 span = spanOf(row, false);
        return touchedBetween(span.x, span.y);
    }

    [[nodiscard]] SubcellRun filled(int row) const {
        const auto top = static_cast<float>(row);
        if (!hasArea_ || top < bounds_.min.y + margin_ || top + 1.0F > bounds_.max.y - margin_) return {};
        const glm::vec2 span = spanOf(row, true);
        return {onFace(span.x + 1.0F), onFace(span.y)};
    }

    /// The least and the greatest z in a cell.
    [[nodiscard]] glm::vec2 rangeIn(glm::ivec2 cell) const {
        const float middle = glm::dot(slope_, (glm::vec2(cell) + 0.5F) * float{subcellSide} - anchor_);
        const float spread = (std::abs(slope_.x) + std::abs(slope_.y)) * (0.5F * subcellSide + 2.0F * margin_);
        return glm::clamp(heights_ + middle + glm::vec2(-spread, spread), bounds_.min.z, bounds_.max.z);
    }

private:
    // About the anchor, the outline lies where dot(normal, point) is at least `outer`, and fills all from `inner` on.
    struct Edge {
        glm::vec2 normal;
        float outer;
        float inner;
    };

    void addEdge(glm::vec2 start, glm::vec2 inward, std::span<const glm::vec3> corners) {
        const float length = std::abs(inward.x) + std::abs(inward.y);
        if (length == 0.0F) return;
        Edge edge{.normal = inward / length};
        if (std::abs(edge.normal.x) < 1e-9F) edge.normal.x = 1e-9F;
        edge.outer = edge.inner = glm::dot(edge.normal, start - anchor_);
        for (const glm::vec3& corner : corners)
            edge.outer = std::min(edge.outer, glm::dot(edge.normal, glm::vec2(corner) - anchor_));
        edges_[edgeCount_++] = edge;
    }

    // Where some of the row's height is in the outline, or with `wholly`, all of it.
    [[nodiscard]] glm::vec2 spanOf(int row, bool wholly) const {
        const float outwards = wholly ? -1.0F : 1.0F;
        const float middle = static_cast<float>(row) + 0.5F - anchor_.y;
        glm::vec2 span(bounds_.min.x - outwards * margin_, bounds_.max.x + outwards * margin_);
        for (const auto& [normal, outer, inner] : std::span(edges_).first(edgeCount_)) {
            const float slack = outwards * (0.5F * std::abs(normal.y) + margin_);
            const float x = anchor_.x + ((wholly ? inner : outer) - normal.y * middle - slack) / normal.x;
            span = normal.x > 0.0F ? glm::vec2(std::max(span.x, x), span.y) : glm::vec2(span.x, std::min(span.y, x));
        }
        return span;
    }

    [[nodiscard]] int onFace(float x) const {
        return static_cast<int>(std::clamp(x, 0.0F, static_cast<float>(subcells_)));
    }

    [[nodiscard]] SubcellRun touchedBetween(float low, float high) const {
        return low <= high ? SubcellRun{onFace(low), onFace(high + 1.0F)} : SubcellRun{};
    }

    int subcells_;
    float margin_;
    bool hasArea_ = false;
    Box bounds_;
    glm::vec2 anchor_{0.0F};
    glm::vec2 slope_{0.0F};                                                                     // of z
    glm::vec2 heights_{std::numeric_limits<float>::max(), -std::numeric_limits<float>::max()};  // z at the anchor
    std::array<Edge, Outline::mostCorners> edges_{};
    size_t edgeCount_ = 0;
};

// Rounds down.
uint16_t depthStep(float depth) {
    return static_cast<uint16_t>(std::clamp(depth, 0.0F, float{shader::lastDepthStep}));
}

}  // namespace

FaceRasterizer::FaceRasterizer(const LightFace& face)
    : face_(face), side_(face.buffer().side), darkDepths_(size_t{side_} * side_) {
    const float halfCell = 1.0F / static_cast<float>(side_);
    for (uint32_t cell = 0; cell < darkDepths_.size(); ++cell) {
        const glm::vec2 middle = glm::vec2(2 * (cell % side_) + 1, 2 * (cell / side_) + 1) * halfCell - 1.0F;
        darkDepths_[cell].fill(depthStep(face.farthestDepth(middle, halfCell) + 1.0F));
    }
}

void FaceRasterizer::draw(const TriangleCorners& corners, uint32_t triangle, bool opaque) {
    if (isSwamped()) return;
    const Outline outline = face_.outlineOf(corners);
    if (outline.count == 0) return;
    const ScannedOutline scanned(outline, static_cast<int>(side_) * subcellSide);
    const SubcellRun rows = scanned.rows();
    for (int y = rows.first / subcellSide; y * subcellSide < rows.end; ++y) {
        SubcellRows touched{};
        SubcellRows filled{};
        SubcellRun columns{std::numeric_limits<int>::max(), 0};
        for (int row = std::max(rows.first, y * subcellSide); row < std::min(rows.end, (y + 1) * subcellSide); ++row) {
            const SubcellRun run = touched[row % subcellSide] = scanned.touched(row);
            if (run.first >= run.end) continue;
            columns = {std::min(columns.first, run.first), std::max(columns.end, run.end)};
            if (opaque && outline.solid && run.end - run.first > 2) filled[row % subcellSide] = scanned.filled(row);
        }
        for (int x = columns.first / subcellSide; x * subcellSide < columns.end; ++x) {
            ++visits_;
            const glm::vec2 z = scanned.rangeIn({x, y});
            Fragment fragment{.cell = x + side_ * y,
                              .triangle = triangle,
                              .depth = depthStep(face_.depthAt(z.y, -outline.depthMargin)),
                              .subcells = subcellsIn(touched, x)};
            fragment.subcells = unhidden(fragment);
            if (fragment.subcells == 0) continue;
            fragments_.push_back(fragment);
            const uint16_t farthest = depthStep(face_.depthAt(z.x, outline.depthMargin) + 1.0F);
            for (uint32_t bits = subcellsIn(filled, x); bits != 0; bits &= bits - 1) {
                uint16_t& dark = darkDepths_[fragment.cell][std::countr_zero(bits)];
                dark = std::min(dark, farthest);
            }
        }
    }
}

uint16_t FaceRasterizer::unhidden(const Fragment& fragment) const {
    static constexpr auto bitOf = [] {
        std::array<uint16_t, shader::subcellCount> bits{};
        for (size_t i = 0; i < bits.size(); ++i) bits[i] = 1U << i;
        return bits;
    }();
    const auto& dark = darkDepths_[fragment.cell];
    uint16_t lit = 0;
    for (size_t i = 0; i < dark.size(); ++i) lit |= bitOf[i] & -static_cast<int>(fragment.depth <= dark[i]);
    return fragment.subcells & lit;
}

CellLists FaceRasterizer::lists() && {
    if (isSwamped()) return {.swamped = true};
    for (Fragment& fragment : fragments_) fragment.subcells = unhidden(fragment);
    std::erase_if(fragments_, [](const Fragment& fragment) { return fragment.subcells == 0; });

    std::vector<uint32_t> bounds(darkDepths_.size() + 1);
    for (const Fragment& fragment : fragments_) ++bounds[fragment.cell];
    std::partial_sum(bounds.begin(), bounds.end(), bounds.begin());
    std::vector<uint64_t> entries(fragments_.size());  // a key above a triangle
    for (const auto& [cell, triangle, depth, subcells] : fragments_)
        entries[--bounds[cell]] = (uint64_t{depth} << shader::subcellCount | subcells) << 32U | triangle;

    CellLists lists;
    for (size_t cell = 0; cell < darkDepths_.size(); ++cell) {
        auto list = std::span(entries).subspan(bounds[cell], bounds[cell + 1] - bounds[cell]);
        std::ranges::sort(list);
        if (list.size() > shader::mostCellEntries) {
            constexpr uint64_t allSubcells = (1U << shader::subcellCount) - 1;
            lists.leftOut += list.size() - shader::mostCellEntries;
            list = list.first(shader::mostCellEntries);
            list.back() |= allSubcells << 32U | shader::restOfCell;
        }
        lists.starts.push_back(static_cast<uint32_t>(lists.keys.size()));
        for (const uint64_t entry : list) {
            lists.keys.push_back(static_cast<uint32_t>(entry >> 32U));
            lists.triangles.push_back(static_cast<uint32_t>(entry));
        }
    }
    return lists;
}

}  // namespace raygauge
