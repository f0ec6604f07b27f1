#include "pack/box_tree.hpp"

#include <array>
#include <numeric>

namespace raygauge {
namespace {

constexpr uint32_t mortonBitsPerAxis = 10;
constexpr uint32_t mortonCells = 1U << mortonBitsPerAxis;

/// Puts two zeros between each two of the ten bits.
uint32_t spreadBits(uint32_t bits) {
    bits = (bits | bits << 16U) & 0x030000FFU;
    bits = (bits | bits << 8U) & 0x0300F00FU;
    bits = (bits | bits << 4U) & 0x030C30C3U;
    return (bits | bits << 2U) & 0x09249249U;
}

std::vector<uint32_t> mortonCodes(std::span<const Box> boxes) {
    Box centers;
    for (const Box& box : boxes) centers.grow(box.center());
    const glm::vec3 size = centers.max - centers.min;
    const float side = std::max({size.x, size.y, size.z, 1e-30F});
    std::vector<uint32_t> codes(boxes.size());
    std::ranges::transform(boxes, codes.begin(), [&](const Box& box) {
        const glm::uvec3 cell((box.center() - centers.min) / side * float{mortonCells - 1});
        return spreadBits(cell.x) | spreadBits(cell.y) << 1U | spreadBits(cell.z) << 2U;
    });
    return codes;
}

/// A radix sort, from the lowest digit up.
std::vector<Box> alongMortonCurve(std::span<const Box> boxes) {
    const std::vector<uint32_t> codes = mortonCodes(boxes);
    std::vector<uint32_t> order(boxes.size());
    std::iota(order.begin(), order.end(), 0U);
    std::vector<uint32_t> sorted(order.size());
    for (uint32_t shift = 0; shift < 3 * mortonBitsPerAxis; shift += mortonBitsPerAxis) {
        const auto digitOf = [&](uint32_t box) { return (codes[box] >> shift) % mortonCells; };
        std::array<uint32_t, mortonCells + 1> starts{};
        for (const uint32_t box : order) ++starts[digitOf(box) + 1];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const uint32_t box : order) sorted[starts[digitOf(box)]++] = box;
        order.swap(sorted);
    }
    std::vector<Box> ordered(boxes.size());
    std::ranges::transform(order, ordered.begin(), [&](uint32_t box) { return boxes[box]; });
    return ordered;
}

}  // namespace

BoxTree::BoxTree(std::span<const Box> boxes) : levels_(1) {
    if (boxes.empty()) return;
    levels_.front() = alongMortonCurve(boxes);
    while (levels_.back().size() > width) {
        const std::vector<Box>& children = levels_.back();
        std::vector<Box> parents((children.size() + width - 1) / width);
        for (size_t i = 0; i < children.size(); ++i) parents[i / width].grow(children[i]);
        levels_.push_back(std::move(parents));
    }
}

}  // namespace raygauge
