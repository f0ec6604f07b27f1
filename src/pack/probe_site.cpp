#include "pack/probe_site.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "pack/culling.hpp"

namespace raygauge {
namespace {

struct Site {
    glm::vec3 local{0.0F};
    glm::vec3 world{0.0F};
    float clearance = std::numeric_limits<float>::max();
};

TriangleCorners placedCorners(const PackedGeometry& geometry, size_t triangle, const glm::mat4& transform) {
    TriangleCorners corners = cornersOf(geometry, triangle);
    for (glm::vec3& corner : corners) corner = transform * glm::vec4(corner, 1.0F);
    return corners;
}

float distanceTo(const Box& box, const glm::vec3& point) {
    return glm::distance(glm::clamp(point, box.min, box.max), point);
}

std::optional<glm::vec3> flatNormal(const PackedGeometry& geometry, Range triangles, const glm::mat4& transform) {
    constexpr double leastAgreement = 0.98;
    glm::dvec3 sum(0.0);
    double area = 0.0;
    for (size_t triangle = triangles.first; triangle < triangles.end(); ++triangle) {
        const auto [a, b, c] = placedCorners(geometry, triangle, transform);
        const glm::dvec3 areaNormal = glm::cross(glm::dvec3(b - a), glm::dvec3(c - a));
        sum += areaNormal;
        area += glm::length(areaNormal);
    }
    if (glm::length(sum) <= leastAgreement * area) return std::nullopt;
    return glm::normalize(sum) * (glm::determinant(transform) < 0.0F ? -1.0 : 1.0);
}

// The centre, then half way to each diagonal's farthest corner, starting at the front of the scene, which is +Z.
std::vector<Site> candidates(const PackedGeometry& geometry, Range triangles, const glm::vec3& center) {
    const std::span corners =
        std::span(geometry.indices).subspan(size_t{3} * triangles.first, size_t{3} * triangles.count);
    const auto position = [&](uint32_t vertex) { return geometry.vertices.positions[vertex].position; };
    std::vector<Site> sites{{.local = center}};
    for (int octant = 0; octant < 8; ++octant) {
        const glm::vec3 diagonal = 1.0F - 2.0F * glm::vec3(octant & 1, (octant >> 1) & 1, octant >> 2);
        const uint32_t farthest =
            std::ranges::max(corners, {}, [&](uint32_t v) { return glm::dot(position(v), diagonal); });
        sites.push_back({.local = 0.5F * (center + position(farthest))});
    }
    return sites;
}

// To the nearest triangle that rises in front of the mirror.
void measureClearance(const SceneState& state, const Chunk& chunk, uint32_t instance, const glm::vec3& normal,
                      Site& site) {
    if (distanceTo(state.boundsOf(chunk.bounds, instance), site.world) >= site.clearance) return;
    const glm::mat4 transform = state.worldFromObject(instance);
    const auto rises = [&](const glm::vec3& p) {
        return glm::dot(p - site.world, normal) > 0.01F * glm::distance(p, site.world);
    };
    for (size_t triangle = chunk.triangles.first; triangle < chunk.triangles.end(); ++triangle) {
        const TriangleCorners corners = placedCorners(state.geometry(), triangle, transform);
        Box box;
        for (const glm::vec3& corner : corners) box.grow(corner);
        if (std::ranges::any_of(corners, rises)) site.clearance = std::min(site.clearance, distanceTo(box, site.world));
    }
}

}  // namespace

std::optional<glm::vec3> clearerSite(const SceneState& state, Range triangles, uint32_t instance,
                                     const glm::vec3& center) {
    constexpr float worthMoving = 1.5F;
    const glm::mat4 transform = state.worldFromObject(instance);
    const std::optional<glm::vec3> normal = flatNormal(state.geometry(), triangles, transform);
    if (!normal) return std::nullopt;

    std::vector<Site> sites = candidates(state.geometry(), triangles, center);
    for (Site& site : sites) site.world = transform * glm::vec4(site.local, 1.0F);
    forEachVisible(state, Frustum::everything(), [&](const Chunk& chunk, Range instances) {
        for (uint32_t i = instances.first; i < instances.end(); ++i) {
            if (i == instance && chunk.triangles.first >= triangles.first && chunk.triangles.first < triangles.end())
                continue;
            for (Site& site : sites) measureClearance(state, chunk, i, *normal, site);
        }
    });
    const Site* best = sites.data();
    for (const Site& site : sites) {
        if (site.clearance / worthMoving > best->clearance) best = &site;
    }
    return best == sites.data() ? std::nullopt : std::optional(best->local);
}

}  // namespace raygauge
