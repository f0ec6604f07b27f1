#include "measure/views/standing_places.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "base/angles.hpp"
#include "raygauge/statistics.hpp"

namespace raygauge {
namespace {

// A player, in metres.
constexpr double eyeHeight = 1.6;
constexpr double headroom = 1.95;
constexpr double bodyRadius = 0.45;
constexpr double stepHeight = 0.2;

constexpr glm::dvec3 up{0, 1, 0};

/// The fractional part of a multiple of an irrational number, which spreads evenly from 0 to 1.
double spread(size_t index, double step) {
    return std::fmod(static_cast<double>(index) * step, 1.0);
}

/// Every upward face below each of many points. Half of the points cover the bounds evenly. The rest lie near the
/// scene's detail, or a village would be lost on its vast ground plane.
std::vector<glm::dvec3> findFloors(const Pose& pose, const RayCaster& rays) {
    constexpr size_t columns = 2000;
    constexpr int mostStoreys = 24;
    constexpr double levelEnough = 0.85;
    const Bounds bounds = worldBounds(pose);
    const glm::dvec3 size = bounds.max - bounds.min;
    const std::vector<SurfaceSample> detail = sampleSurfaces(pose, SurfaceWeight::Detail, columns / 2, 1);

    std::vector<glm::dvec3> floors;
    for (size_t column = 0; column < columns; ++column) {
        const double across = spread(column, 0.7548776662);
        const double along = spread(column, 0.5698402910);
        glm::dvec3 point = column < detail.size()
                               ? detail[column].position + heading(fullTurn * across) * (1 + 5 * along)
                               : bounds.min + size * glm::dvec3(across, 0, along);
        point.y = bounds.max.y + 0.01 * glm::length(size);
        for (int storey = 0; storey < mostStoreys; ++storey) {
            const std::optional<SurfaceSample> hit = rays.look(point, -up);
            if (!hit) break;
            point = hit->position;
            if (hit->normal.y > levelEnough) floors.push_back(point);
        }
    }
    return floors;
}

/// No ceiling is a hundred metres high, so a scene with such ceilings is in smaller units.
double guessMetre(std::span<const glm::dvec3> floors, const RayCaster& rays) {
    std::vector<double> heights;
    for (const glm::dvec3& floor : floors) {
        if (const auto ceiling = rays.look(floor, up)) heights.push_back(ceiling->position.y - floor.y);
    }
    if (heights.size() < floors.size() / 4) return 1.0;
    const double typical = percentile(heights, 75);
    if (typical > 2000) return 1000.0;
    return typical > 100 ? 100.0 : 1.0;
}

bool hasRoomForBody(const glm::dvec3& feet, double metre, const RayCaster& rays) {
    if (rays.blocked(feet + stepHeight / 4 * metre * up, up, headroom * metre)) return false;
    constexpr int sides = 12;
    for (int side = 0; side < sides; ++side) {
        const glm::dvec3 outwards = heading(fullTurn * side / sides);
        for (const double height : {0.5, 1.0, eyeHeight}) {
            if (rays.blocked(feet + height * metre * up, outwards, bodyRadius * metre)) return false;
        }
        // The floor must go on all around, as the top of a wall does not.
        const glm::dvec3 beside = feet + (bodyRadius * outwards + 2 * stepHeight * up) * metre;
        if (!rays.blocked(beside, -up, 4 * stepHeight * metre)) return false;
    }
    return true;
}

struct Surroundings {
    double walls = 0.0;      ///< The share of level directions that meet a surface,
    double backFaces = 0.0;  ///< and that meet the back of one first, as they do from inside a solid.
};

Surroundings surroundingsOf(const glm::dvec3& eye, const RayCaster& rays) {
    constexpr int directions = 32;
    Surroundings found;
    for (int index = 0; index < directions; ++index) {
        const glm::dvec3 direction = heading(fullTurn * (index + 0.5) / directions);
        const std::optional<SurfaceSample> seen = rays.look(eye, direction);
        const double free = seen ? 0.98 * glm::distance(eye, seen->position) : INFINITY;
        if (seen) found.walls += 1.0 / directions;
        if (rays.blocked(eye, direction, free)) found.backFaces += 1.0 / directions;
    }
    return found;
}

void rateLevels(std::vector<StandingPlace>& places, double metre) {
    double most = 1.0;
    for (StandingPlace& place : places) {
        place.levelShare = static_cast<double>(std::ranges::count_if(places, [&](const StandingPlace& other) {
            return std::abs(other.eye.y - place.eye.y) < stepHeight * metre;
        }));
        most = std::max(most, place.levelShare);
    }
    for (StandingPlace& place : places) place.levelShare /= most;
}

}  // namespace

glm::dvec3 heading(double yaw, double pitch) {
    return {std::sin(yaw) * std::cos(pitch), std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
}

StandingRoom findStandingRoom(const Pose& pose, const RayCaster& rays) {
    constexpr size_t fewestPlaces = 24;  // fewer are flat spots on some object, and no floor
    constexpr double mostBackFaces = 0.25;
    constexpr double indoorWalls = 0.75;

    const std::vector<glm::dvec3> floors = findFloors(pose, rays);
    const double metre = guessMetre(floors, rays);
    std::vector<StandingPlace> all;
    std::vector<StandingPlace> indoors;
    for (const glm::dvec3& feet : floors) {
        if (!hasRoomForBody(feet, metre, rays)) continue;
        const glm::dvec3 eye = feet + eyeHeight * metre * up;
        const auto [walls, backFaces] = surroundingsOf(eye, rays);
        if (walls == 0 || backFaces > mostBackFaces) continue;
        all.push_back({eye});
        if (walls >= indoorWalls) indoors.push_back({eye});
    }
    if (all.size() < fewestPlaces) return {};
    StandingRoom room{indoors.size() >= fewestPlaces ? indoors : all, metre};
    rateLevels(room.places, metre);
    return room;
}

}  // namespace raygauge
