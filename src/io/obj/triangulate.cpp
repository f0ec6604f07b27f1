#include <algorithm>
#include <glm/geometric.hpp>

#include "io/obj/geometry.hpp"

namespace raygauge::obj {
namespace {

/// Positive if a, b, c turn counter-clockwise about the normal.
double turn(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c, const glm::dvec3& normal) {
    return glm::dot(glm::cross(b - a, c - a), normal);
}

/// Cuts off, one by one, convex corners whose triangle holds no other corner.
class EarClipper {
public:
    EarClipper(const Geometry& geometry, std::span<const Corner> corners, const glm::dvec3& normal)
        : corners_(corners), normal_(normal) {
        const size_t count = corners.size();
        for (size_t i = 0; i < count; ++i) {
            ring_.push_back({geometry.positions[corners[i].position], (i + count - 1) % count, (i + 1) % count});
        }
        for (size_t i = 0; i < count; ++i) {
            if (turnAt(i) <= 0.0) reflex_.push_back(i);
        }
        for (size_t i = 0; i < count; ++i) ring_[i].isEar = isEar(i);
    }

    void clipAll(std::vector<Corner>& triangles) {
        size_t at = 0;
        for (size_t left = ring_.size(); left >= 3; --left) {
            // An outline that crosses itself, or has no area, may have no ear. Then any corner must do.
            for (size_t tried = 0; tried < left && !ring_[at].isEar; ++tried) at = ring_[at].next;
            const size_t previous = ring_[at].previous;
            const size_t next = ring_[at].next;
            triangles.insert(triangles.end(), {corners_[previous], corners_[at], corners_[next]});
            ring_[previous].next = next;
            ring_[next].previous = previous;
            std::erase_if(reflex_,
                          [&](size_t i) { return i == at || ((i == previous || i == next) && turnAt(i) > 0.0); });
            ring_[previous].isEar = isEar(previous);
            ring_[next].isEar = isEar(next);
            at = ring_[next].next;  // skipping a corner gives rounder triangles than a fan
        }
    }

private:
    struct Link {
        glm::dvec3 point;
        size_t previous = 0;
        size_t next = 0;
        bool isEar = false;
    };

    [[nodiscard]] double turnAt(size_t at) const {
        return turn(ring_[ring_[at].previous].point, ring_[at].point, ring_[ring_[at].next].point, normal_);
    }

    [[nodiscard]] bool isEar(size_t at) const {
        const glm::dvec3& a = ring_[ring_[at].previous].point;
        const glm::dvec3& b = ring_[at].point;
        const glm::dvec3& c = ring_[ring_[at].next].point;
        return turnAt(at) > 0.0 && std::ranges::none_of(reflex_, [&](size_t other) {
                   const glm::dvec3& p = ring_[other].point;
                   // The bridge to a hole visits its ends twice.
                   return turn(c, a, p, normal_) >= 0.0 && turn(a, b, p, normal_) >= 0.0 &&
                          turn(b, c, p, normal_) >= 0.0 && p != a && p != b && p != c;
               });
    }

    std::span<const Corner> corners_;
    glm::dvec3 normal_;
    std::vector<Link> ring_;
    std::vector<size_t> reflex_;
};

bool isConvex(const Geometry& geometry, std::span<const Corner> corners, const glm::dvec3& normal) {
    const auto point = [&](size_t i) { return geometry.positions[corners[i % corners.size()].position]; };
    for (size_t i = 0; i < corners.size(); ++i) {
        if (turn(point(i), point(i + 1), point(i + 2), normal) <= 0.0) return false;
    }
    return true;
}

}  // namespace

void triangulate(const Geometry& geometry, const Face& face, std::vector<Corner>& triangles) {
    const std::span<const Corner> corners = geometry.cornersOf(face);
    if (corners.size() > 3) {
        const glm::dvec3 normal = geometry.areaOf(face);
        if (!isConvex(geometry, corners, normal)) {
            EarClipper(geometry, corners, normal).clipAll(triangles);
            return;
        }
    }
    for (size_t i = 2; i < corners.size(); ++i)
        triangles.insert(triangles.end(), {corners[0], corners[i - 1], corners[i]});
}

}  // namespace raygauge::obj
