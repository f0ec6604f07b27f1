#include "pack/shadows/atlas.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <vector>

namespace raygauge {
namespace {

using Tile = ShadowAtlas::Tile;
using Placed = std::map<uint64_t, Tile*>;  // by their starts

// Of the grids that `accepts`, the one with the most pages, or the fewest. Among equals, the squarest.
template <typename Better>
glm::uvec2 bestGrid(uint32_t longest, Better better, const std::function<bool(uint64_t pages)>& accepts) {
    glm::uvec2 best(0);
    for (uint32_t columns = 1; columns <= longest; ++columns) {
        for (uint32_t rows = 1; rows <= columns; ++rows) {
            if (accepts(columns * rows) && (best.x == 0 || better(columns * rows, best.x * best.y)))
                best = {columns, rows};
        }
    }
    return best;
}

uint32_t evenBits(uint64_t code) {
    uint32_t bits = 0;
    for (uint32_t i = 0; code != 0; ++i, code >>= 2) bits |= (code & 1) << i;
    return bits;
}

// The first `count` places for a tile of `length` texels that no obstacle lies in, or as many as there are.
std::vector<uint64_t> findGaps(const Placed& placed, uint64_t capacity, uint64_t length, size_t count,
                               const std::function<bool(const Tile&)>& isObstacle) {
    std::vector<uint64_t> gaps;
    uint64_t next = 0;
    const auto fillUpTo = [&](uint64_t end) {
        for (; gaps.size() < count && next + length <= end; next += length) gaps.push_back(next);
    };
    for (auto entry = placed.begin(); entry != placed.end() && gaps.size() < count; ++entry) {
        const auto& [start, tile] = *entry;
        if (!isObstacle(*tile)) continue;
        fillUpTo(start);
        next = (start + tile->texels() + length - 1) / length * length;
    }
    fillUpTo(capacity);
    return gaps;
}

void occupy(Placed& placed, Tile& tile, uint64_t start) {
    auto other = placed.lower_bound(start);
    if (other != placed.begin() && std::prev(other)->first + std::prev(other)->second->texels() > start) --other;
    for (; other != placed.end() && other->first < start + tile.texels(); other = placed.erase(other)) {
        other->second->start.reset();
        other->second->filled = false;
    }
    tile.start = start;
    placed.emplace_hint(other, start, &tile);
}

}  // namespace

ShadowAtlas::ShadowAtlas(uint64_t mostTexels, uint32_t maxSide, uint32_t largestTile)
    : maxSide_(maxSide), pageSide_(std::min(largestTile, std::bit_floor(maxSide))) {
    const uint64_t usable = std::min(mostTexels, uint64_t{maxSide} * maxSide);
    for (;; pageSide_ /= 2) {
        pages_ = bestGrid(maxSide_ / pageSide_, std::greater(),
                          [&](uint64_t pages) { return pages * pageTexels() <= usable; });
        if (4 * capacity() >= 3 * usable) break;
    }
}

void ShadowAtlas::shrinkTo(uint64_t texels) {
    if (texels == 0) pageSide_ = 1;
    if (texels >= capacity()) return;
    pages_ = bestGrid(texels == 0 ? 1 : maxSide_ / pageSide_, std::less(),
                      [&](uint64_t pages) { return pages * pageTexels() >= texels; });
}

// Larger tiles choose first, and may push smaller ones aside. That always finds room, as a run that no tile of some
// size or more lies in is free for one of that size.
void ShadowAtlas::place(std::span<Tile> tiles) const {
    const auto isWaiting = [](const Tile& tile) { return tile.needed && !tile.start; };
    if (std::ranges::none_of(tiles, isWaiting)) return;
    Placed placed;
    for (Tile& tile : tiles) {
        if (tile.start) placed.emplace(*tile.start, &tile);
    }

    for (uint32_t size = pageSide_; size > 0; size /= 2) {
        std::vector<Tile*> waiting;
        for (Tile& tile : tiles) {
            if (tile.size == size && isWaiting(tile)) waiting.push_back(&tile);
        }
        std::span<Tile*> rest(waiting);
        const auto placeAround = [&](const std::function<bool(const Tile&)>& isObstacle) {
            for (const uint64_t start : findGaps(placed, capacity(), uint64_t{size} * size, rest.size(), isObstacle)) {
                occupy(placed, *rest.front(), start);
                rest = rest.subspan(1);
            }
        };
        placeAround([](const Tile&) { return true; });
        placeAround([](const Tile& other) { return other.needed; });
        placeAround([&](const Tile& other) { return other.needed && other.size >= size; });
    }
}

glm::uvec2 ShadowAtlas::cornerOf(const Tile& tile) const {
    const uint64_t start = tile.start.value_or(0);
    const auto page = static_cast<uint32_t>(start / pageTexels());
    const uint64_t code = start % pageTexels();
    return glm::uvec2(page % pages_.x, page / pages_.x) * pageSide_ + glm::uvec2(evenBits(code), evenBits(code >> 1));
}

}  // namespace raygauge
