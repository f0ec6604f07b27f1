#include <algorithm>
#include <numeric>

#include "base/vectors.hpp"
#include "io/obj/geometry.hpp"

namespace raygauge::obj {
namespace {

/// A face's corner, as seen from the point where it meets others.
struct Wedge {
    uint32_t corner = 0;
    uint32_t group = 0;
    glm::vec3 normal{0.0F};
    float angle = 0.0F;
    bool oneSided = false;
};

/// The wedges around a point are its fan. All fans are stored in one list, that of point p from `starts[p]` on.
struct Fans {
    std::vector<Wedge> wedges;
    std::vector<uint32_t> starts;
};

bool needsNormals(const Geometry& geometry, const Face& face) {
    const std::span<const Corner> corners = geometry.cornersOf(face);
    return (face.smoothingGroup != 0 || !geometry.statesSmoothing) &&
           std::ranges::any_of(corners, [](const Corner& corner) { return corner.normal == absent; });
}

float angleAt(const Geometry& geometry, std::span<const Corner> corners, size_t at) {
    const auto position = [&](size_t i) { return geometry.positions[corners[i % corners.size()].position]; };
    const glm::dvec3 ahead = position(at + 1) - position(at);
    const glm::dvec3 behind = position(at + corners.size() - 1) - position(at);
    return static_cast<float>(std::atan2(glm::length(glm::cross(ahead, behind)), glm::dot(ahead, behind)));
}

Fans fansOf(const Geometry& geometry, const Points& points, std::span<const Face> faces) {
    const std::vector<uint32_t>& pointOf = points.ofPosition;
    Fans fans;
    fans.starts.resize(points.count + 1);
    for (const Face& face : faces) {
        for (const Corner& corner : geometry.cornersOf(face)) ++fans.starts[pointOf[corner.position]];
    }
    std::partial_sum(fans.starts.begin(), fans.starts.end(), fans.starts.begin());
    fans.wedges.resize(fans.starts.back());
    for (const Face& face : faces) {
        const glm::vec3 normal = unitOr(geometry.areaOf(face), glm::dvec3(0.0));
        const std::span<const Corner> corners = geometry.cornersOf(face);
        for (uint32_t at = 0; at < corners.size(); ++at) {
            fans.wedges[--fans.starts[pointOf[corners[at].position]]] = {
                face.firstCorner + at, face.smoothingGroup, normal, angleAt(geometry, corners, at), face.oneSided};
        }
    }
    return fans;
}

void assignNormal(Geometry& geometry, const Wedge& wedge, const glm::vec3& sum) {
    uint32_t& index = geometry.corners[wedge.corner].normal;
    if (index != absent) return;
    const glm::vec3 normal = unitOr(sum, wedge.normal);
    if (geometry.normals.empty() || geometry.normals.back() != normal) geometry.normals.push_back(normal);
    index = static_cast<uint32_t>(geometry.normals.size() - 1);
}

/// The weighted normals of the wedges whose cosine with this one is above `creaseCosine`.
glm::vec3 sumNear(const Wedge& wedge, std::span<const Wedge> fan, float creaseCosine) {
    constexpr size_t largestFan = 256;  // the work is quadratic, and slivers this thin look smooth anyway
    glm::vec3 sum(0.0F);
    if (fan.size() > largestFan) return sum;
    for (const Wedge& other : fan) {
        if (glm::dot(wedge.normal, other.normal) > creaseCosine) sum += other.normal * other.angle;
    }
    return sum;
}

void smoothByGroup(Geometry& geometry, std::span<Wedge> fan) {
    constexpr float sameSide = 1e-3F;  // the normals of the two sides of one surface would cancel
    std::ranges::sort(fan, [](const Wedge& a, const Wedge& b) { return a.group < b.group; });
    while (!fan.empty()) {
        glm::vec3 sum(0.0F);
        size_t count = 0;
        for (; count < fan.size() && fan[count].group == fan[0].group; ++count)
            sum += fan[count].normal * fan[count].angle;
        const std::span<const Wedge> group = fan.first(count);
        for (const Wedge& wedge : group) {
            assignNormal(geometry, wedge, wedge.oneSided ? sumNear(wedge, group, sameSide) : sum);
        }
        fan = fan.subspan(count);
    }
}

void smoothByAngle(Geometry& geometry, std::span<const Wedge> fan) {
    constexpr float creaseCosine = 0.766F;  // 40 degrees: an octagonal prism keeps its edges
    for (const Wedge& wedge : fan) assignNormal(geometry, wedge, sumNear(wedge, fan, creaseCosine));
}

}  // namespace

void addSmoothNormals(Geometry& geometry, const Points& points) {
    std::vector<Face> faces;
    std::ranges::copy_if(geometry.faces, std::back_inserter(faces),
                         [&](const Face& face) { return needsNormals(geometry, face); });
    if (faces.empty()) return;

    Fans fans = fansOf(geometry, points, faces);
    for (size_t point = 0; point + 1 < fans.starts.size(); ++point) {
        const auto fan =
            std::span(fans.wedges).subspan(fans.starts[point], fans.starts[point + 1] - fans.starts[point]);
        if (geometry.statesSmoothing) {
            smoothByGroup(geometry, fan);
        } else {
            smoothByAngle(geometry, fan);
        }
    }
}

}  // namespace raygauge::obj
