#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <map>
#include <set>

#include "base/angles.hpp"
#include "base/parallel.hpp"
#include "measure/views/standing_places.hpp"
#include "raygauge/views.hpp"
#include "scene/bounds.hpp"

namespace raygauge {
namespace {

constexpr double gazePitch = glm::radians(-5.0);

// From each place, rays go all around in columns. A picture is a window of them, about as wide as a 16:9 frame.
constexpr int panoramaColumns = 64;
constexpr int panoramaRows = 9;
constexpr int windowColumns = 16;
constexpr int headingStride = 4;
constexpr double rowPitch = glm::radians(6.5);

using Cell = std::array<int64_t, 3>;

/// A place and a direction, and what is seen that way.
struct Outlook {
    glm::dvec3 eye{0.0};
    glm::dvec3 direction{0.0};
    double depth = 0.0;   ///< The median, in metres.
    double appeal = 0.0;  ///< 0 for nothing to look at.
    std::set<Cell> cells;
};

double entropy(const std::map<uint32_t, double>& counts, double total) {
    double sum = 0.0;
    for (const auto& [material, count] : counts) sum -= count / total * std::log(count / total);
    return sum;
}

/// A picture appeals when it is filled, shows many materials and edges, looks some way off, and has nothing in its
/// face.
Outlook rate(const glm::dvec3& eye, std::span<const std::optional<SurfaceSample>> panorama, int firstColumn,
             double metre) {
    constexpr double tooNear = 1.2;
    constexpr double farEnough = 4.0;
    constexpr double cellSize = 1.5;
    constexpr double rays = windowColumns * panoramaRows;
    const auto at = [&](int column, int row) -> auto& {
        return panorama[(firstColumn + column) % panoramaColumns * panoramaRows + row];
    };

    Outlook outlook{eye, heading(fullTurn * (firstColumn + (windowColumns - 1) / 2.0) / panoramaColumns, gazePitch)};
    std::map<uint32_t, double> materials;
    std::vector<double> depths;
    double edges = 0.0;
    double upright = 0.0;
    for (int column = 0; column < windowColumns; ++column) {
        for (int row = 0; row < panoramaRows; ++row) {
            const std::optional<SurfaceSample>& hit = at(column, row);
            if (!hit) continue;
            const std::optional<SurfaceSample>& next = at(column + 1, row);
            ++materials[hit->material];
            depths.push_back(glm::distance(eye, hit->position) / metre);
            if (!next || next->material != hit->material || glm::dot(next->normal, hit->normal) < 0.9) ++edges;
            if (hit->normal.y < 0.7) ++upright;
            const glm::i64vec3 cell(glm::floor(hit->position / (cellSize * metre)));
            outlook.cells.insert({cell.x, cell.y, cell.z});
        }
    }
    if (upright < 0.05 * rays) return outlook;  // bare ground
    const auto hits = static_cast<double>(depths.size());
    const auto near = static_cast<double>(std::ranges::count_if(depths, [](double depth) { return depth < tooNear; }));
    outlook.depth = percentile(depths, 50);
    outlook.appeal = std::pow(hits / rays, 2) * (0.5 + entropy(materials, hits)) * (0.1 + edges / rays) *
                     std::min(outlook.depth / farEnough, 1.0) * std::pow(1 - near / rays, 6);
    return outlook;
}

std::vector<Outlook> outlooksFrom(const StandingPlace& place, double metre, const RayCaster& rays) {
    std::vector<std::optional<SurfaceSample>> panorama;
    for (int column = 0; column < panoramaColumns; ++column) {
        for (int row = 0; row < panoramaRows; ++row) {
            const double pitch = gazePitch + rowPitch * (row - (panoramaRows - 1) / 2.0);
            panorama.push_back(rays.look(place.eye, heading(fullTurn * column / panoramaColumns, pitch)));
        }
    }
    std::vector<Outlook> outlooks;
    for (int column = 0; column < panoramaColumns; column += headingStride) {
        Outlook outlook = rate(place.eye, panorama, column, metre);
        outlook.appeal *= std::sqrt(place.levelShare);
        if (outlook.appeal > 0) outlooks.push_back(std::move(outlook));
    }
    return outlooks;
}

/// From 0 for a picture that one of the chosen shows already, to 1 for new things from a new place.
double novelty(const Outlook& outlook, std::span<const Outlook> chosen, double metre) {
    constexpr double farApart = 4.0;
    double share = 1.0;
    for (const Outlook& other : chosen) {
        const auto unseen =
            std::ranges::count_if(outlook.cells, [&](auto& cell) { return !other.cells.contains(cell); });
        const double apart = std::min(glm::distance(outlook.eye, other.eye) / (farApart * metre), 1.0);
        const double turned = 0.75 - 0.25 * glm::dot(outlook.direction, other.direction);
        share *= static_cast<double>(unseen) / static_cast<double>(outlook.cells.size()) * apart * turned;
    }
    return share;
}

std::vector<NamedView> viewsFromWithin(const Pose& pose) {
    constexpr size_t mostPlaces = 300;
    const RayCaster rays(pose);
    const StandingRoom room = findStandingRoom(pose, rays);
    std::vector<std::vector<Outlook>> byPlace(std::min(room.places.size(), mostPlaces));
    parallelFor(byPlace.size(), [&](size_t index) {
        byPlace[index] = outlooksFrom(room.places[index * room.places.size() / byPlace.size()], room.metre, rays);
    });

    std::vector<Outlook> chosen;
    std::vector<NamedView> views;
    while (chosen.size() < automaticViewCount) {
        const Outlook* best = nullptr;
        double bestScore = 0.0;
        for (const std::vector<Outlook>& outlooks : byPlace) {
            for (const Outlook& outlook : outlooks) {
                if (outlook.appeal <= bestScore) continue;
                const double score = outlook.appeal * novelty(outlook, chosen, room.metre);
                if (score > bestScore) std::tie(best, bestScore) = std::pair(&outlook, score);
            }
        }
        if (best == nullptr) return {};
        chosen.push_back(*best);
        views.push_back({{}, best->eye, best->eye + best->direction * std::clamp(best->depth, 1.0, 10.0) * room.metre});
    }
    return views;
}

/// Three-quarter views, so that a flat model is never seen edge on. Each is as near as shows the whole.
std::vector<NamedView> viewsFromAround(const Pose& pose) {
    constexpr double fov = 40.0;
    constexpr double aspect = 4.0 / 3;
    const double slope = 0.9 * std::tan(glm::radians(fov) / 2);
    const Bounds bounds = worldBounds(pose);
    if (isEmpty(bounds)) return {};
    const glm::dvec3 centre = (bounds.min + bounds.max) / 2.0;
    const std::vector<SurfaceSample> surface = sampleSurfaces(pose, SurfaceWeight::Detail, 2048, 1);

    std::vector<NamedView> views;
    for (size_t index = 0; index < automaticViewCount; ++index) {
        const double yaw = glm::radians(-30.0) - fullTurn * static_cast<double>(index) / automaticViewCount;
        const glm::dvec3 ahead = heading(yaw, glm::radians(index % 2 == 0 ? -20.0 : -35.0));
        const glm::dmat3 worldFromCamera(lookAt({0, 0, 0}, ahead).worldFromCamera);
        double distance = 0.0;
        for (const SurfaceSample& sample : surface) {
            const glm::dvec3 seen = (sample.position - centre) * worldFromCamera;
            distance = std::max(distance, seen.z + std::max(std::abs(seen.x) / aspect, std::abs(seen.y)) / slope);
        }
        views.push_back({{}, centre - (distance > 0 ? distance : 1.0) * ahead, centre, fov});
    }
    return views;
}

/// To a thousandth or less of the distance looked at, so that a view is short to type.
void round(NamedView& view) {
    const double scale = std::pow(10.0, 3 - std::floor(std::log10(glm::distance(view.eye, view.target))));
    view.eye = glm::round(view.eye * scale) / scale + 0.0;  // the sum turns -0 into 0
    view.target = glm::round(view.target * scale) / scale + 0.0;
}

}  // namespace

View NamedView::view(const Bounds& bounds) const {
    const auto nearPlane = static_cast<float>(std::min(0.01, 1e-4 * glm::distance(bounds.min, bounds.max)));
    return lookAt(eye, target, {name, Perspective{static_cast<float>(glm::radians(fov))}, nearPlane});
}

std::vector<NamedView> automaticViews(const Scene& scene) {
    const Pose pose = typicalPose(scene);
    std::vector<NamedView> views = viewsFromWithin(pose);
    if (views.empty()) views = viewsFromAround(pose);
    for (size_t index = 0; index < views.size(); ++index) {
        views[index].name = fmt::format("auto-{}", index + 1);
        round(views[index]);
    }
    return views;
}

}  // namespace raygauge
