// OBJ cannot say that a face has two sides, so SketchUp and voxel tools write it twice, with opposite windings. Drawn
// double-sided, the two would fight for every pixel.
//
// The sides need not be cut into the same polygons. What gives them away is that their outlines cancel: they form a
// flat surface in which every edge is walked as often in one direction as in the other.
#include <algorithm>
#include <numeric>
#include <utility>

#include "base/vectors.hpp"
#include "io/obj/geometry.hpp"

namespace raygauge::obj {
namespace {

/// The sum of a hash of each edge, negated for one direction. Outlines that cancel add up to 0.
using Outline = uint64_t;

Outline outlineOfEdge(uint32_t from, uint32_t to) {
    if (from == to) return 0;
    uint64_t hash = uint64_t{std::min(from, to)} << 32 | std::max(from, to);
    hash = (hash ^ hash >> 30) * 0xBF58476D1CE4E5B9;  // SplitMix64's finalizer
    hash = (hash ^ hash >> 27) * 0x94D049BB133111EB;
    hash ^= hash >> 31;
    return from < to ? hash : -hash;
}

template <typename Visit>
void forEachEdge(const Geometry& geometry, const Points& points, const Visit& visit) {
    for (uint32_t face = 0; face < geometry.faces.size(); ++face) {
        const std::span<const Corner> corners = geometry.cornersOf(geometry.faces[face]);
        uint32_t from = points.ofPosition[corners.back().position];
        for (const Corner& corner : corners) {
            const uint32_t to = points.ofPosition[corner.position];
            visit(face, from, to);
            from = to;
        }
    }
}

/// Calls visit(a, b) on faces that share an edge.
template <typename Visit>
void forEachAdjacentPair(const Geometry& geometry, const Points& points, const Visit& visit) {
    constexpr size_t mostPartners = 16;  // of one face along one edge, since the work is quadratic
    struct Edge {
        uint32_t higherPoint = 0;
        uint32_t face = 0;
    };
    // A counting sort by the edges' lower point.
    std::vector<uint32_t> starts(points.count + 1);
    forEachEdge(geometry, points, [&](uint32_t, uint32_t from, uint32_t to) { ++starts[std::min(from, to)]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Edge> edges(starts.back());
    forEachEdge(geometry, points, [&](uint32_t face, uint32_t from, uint32_t to) {
        edges[--starts[std::min(from, to)]] = {std::max(from, to), face};
    });

    for (size_t point = 0; point < points.count; ++point) {
        const auto star = std::span(edges).subspan(starts[point], starts[point + 1] - starts[point]);
        std::ranges::sort(star, {}, &Edge::higherPoint);
        for (size_t a = 0; a < star.size(); ++a) {
            const size_t end = std::min(star.size(), a + 1 + mostPartners);
            for (size_t b = a + 1; b < end && star[b].higherPoint == star[a].higherPoint; ++b) {
                visit(star[a].face, star[b].face);
            }
        }
    }
}

/// Union-find over faces.
class Patches {
public:
    explicit Patches(size_t faces) : parents_(faces) { std::iota(parents_.begin(), parents_.end(), 0U); }

    uint32_t of(uint32_t face) {
        while (parents_[face] != face) face = parents_[face] = parents_[parents_[face]];
        return face;
    }

    void join(uint32_t a, uint32_t b) {
        const auto [low, high] = std::minmax({of(a), of(b)});
        parents_[high] = low;
    }

private:
    std::vector<uint32_t> parents_;
};

void markOneSidedFaces(Geometry& geometry, const Points& points) {
    constexpr float parallel = 0.9999F;  // a cosine, loose enough for coordinates that were rounded to a few digits
    std::vector<Face>& faces = geometry.faces;
    std::vector<glm::vec3> normals(faces.size());
    std::ranges::transform(faces, normals.begin(),
                           [&](const Face& face) { return unitOr(geometry.areaOf(face), glm::dvec3(0.0)); });
    std::vector<Outline> outlines(faces.size());
    forEachEdge(geometry, points,
                [&](uint32_t face, uint32_t from, uint32_t to) { outlines[face] += outlineOfEdge(from, to); });

    Patches flatPatches(faces.size());
    std::vector<uint32_t> folds;  // faces that meet another one back to back
    forEachAdjacentPair(geometry, points, [&](uint32_t a, uint32_t b) {
        const float cosine = glm::dot(normals[a], normals[b]);
        if (std::abs(cosine) > parallel) flatPatches.join(a, b);
        if (cosine > -parallel) return;
        folds.push_back(a);
        // An exact pair counts by itself, even if the rest of its patch is given only once.
        if (outlines[a] + outlines[b] == 0) faces[a].oneSided = faces[b].oneSided = true;
    });
    if (folds.empty()) return;

    std::vector<Outline> patchOutlines(faces.size());
    for (uint32_t face = 0; face < faces.size(); ++face) patchOutlines[flatPatches.of(face)] += outlines[face];
    // The outlines of a closed, finely curved surface cancel too, but it has no fold.
    std::vector<bool> folded(faces.size());
    for (const uint32_t face : folds) folded[flatPatches.of(face)] = true;
    for (uint32_t face = 0; face < faces.size(); ++face) {
        const uint32_t patch = flatPatches.of(face);
        if (folded[patch] && patchOutlines[patch] == 0) faces[face].oneSided = true;
    }
}

/// Both sides of a bent polygon must be cut along the same diagonals, or each would shadow the other.
void startAtLowestPoint(Geometry& geometry, const Points& points, const Face& face) {
    const auto corners = std::span(geometry.corners).subspan(face.firstCorner, face.cornerCount);
    const auto pointOf = [&](const Corner& corner) { return points.ofPosition[corner.position]; };
    std::ranges::rotate(corners, std::ranges::min_element(corners, {}, pointOf));
}

}  // namespace

void separateBackToBackFaces(Geometry& geometry, const Points& points) {
    markOneSidedFaces(geometry, points);
    for (const Face& face : geometry.faces) {
        if (face.oneSided) startAtLowestPoint(geometry, points, face);
    }
    const auto isOneSided = [&](uint32_t face) { return geometry.faces[face].oneSided; };
    for (Part& part : std::exchange(geometry.parts, {})) {
        Part oneSided{part.object, part.group, part.material, {}, true};
        std::ranges::copy_if(part.faces, std::back_inserter(oneSided.faces), isOneSided);
        std::erase_if(part.faces, isOneSided);
        if (!part.faces.empty()) geometry.parts.push_back(std::move(part));
        if (!oneSided.faces.empty()) geometry.parts.push_back(std::move(oneSided));
    }
}

}  // namespace raygauge::obj
