#include "pack/flat_mirrors.hpp"

#include <algorithm>
#include <glm/matrix.hpp>
#include <glm/packing.hpp>

#include "pack/reflectors.hpp"

namespace raygauge {
namespace {

constexpr float parallelCosine = 0.99995F;
constexpr size_t mostPlanesPerObject = 32;
// A ball's facets are each less than this share of it, and a mirror smaller than this share of the screen is left to
// its probe.
constexpr float leastShareOfObject = 0.04F;
constexpr float leastShareOfScreen = 0.0005F;
constexpr float marginPixels = 8.0F;  // for the filter, and for normal maps

struct FlatTriangle {
    glm::vec4 plane;
    Box bounds;
    float area = 0.0F;
};

bool liesIn(const glm::vec4& plane, const glm::vec4& own, const glm::vec3& point, float scale) {
    return glm::dot(glm::vec3(plane), glm::vec3(own)) > parallelCosine &&
           std::abs(glm::dot(plane - own, glm::vec4(point, 1.0F))) <= 1e-4F * scale;
}

// Adds the object's whole area to `total`. A triangle whose corners' normals differ stands for a curve.
std::vector<FlatTriangle> flatTrianglesOf(const PackedGeometry& geometry, Range triangles, float& total) {
    std::vector<FlatTriangle> flat;
    for (size_t triangle = triangles.first; triangle < triangles.end(); ++triangle) {
        const std::span corners = std::span(geometry.indices).subspan(3 * triangle, 3);
        const auto at = [&](size_t i) { return geometry.vertices.positions[corners[i]].position; };
        const auto normalAt = [&](size_t i) { return geometry.vertices.attributes[corners[i]].normal; };
        const glm::vec3 areaNormal = glm::cross(at(1) - at(0), at(2) - at(0));
        const float area = glm::length(areaNormal);
        total += area;
        const auto isNear = [&](size_t i) {
            return glm::distance(glm::unpackSnorm2x16(normalAt(i)), glm::unpackSnorm2x16(normalAt(0))) < 2e-3F;
        };
        if (area == 0.0F || !isNear(1) || !isNear(2)) continue;
        FlatTriangle& found =
            flat.emplace_back(FlatTriangle{glm::vec4(areaNormal, -glm::dot(areaNormal, at(0))) / area, {}, area});
        for (size_t i = 0; i < 3; ++i) found.bounds.grow(at(i));
    }
    return flat;
}

// In clip x and y over w, with z unused. What lies behind the near plane is cut off along the box's edges.
Box outlineOf(const Box& box, const glm::mat4& clipFromBox) {
    const auto corner = [&](int index) {
        const glm::bvec3 upper((index & 1) != 0, (index & 2) != 0, (index & 4) != 0);
        return clipFromBox * glm::vec4(glm::mix(box.min, box.max, upper), 1.0F);
    };
    Box outline;
    const auto add = [&](const glm::vec4& clip) {
        outline.grow(glm::vec3(glm::vec2(clip) / std::max(clip.w, 1e-20F), 0.0F));
    };
    for (int index = 0; index < 8; ++index) {
        const glm::vec4 from = corner(index);
        if (from.w < from.z) continue;
        add(from);
        for (const int axis : {1, 2, 4}) {
            const glm::vec4 to = corner(index ^ axis);
            if (to.w < to.z) add(glm::mix(from, to, (from.w - from.z) / (from.w - from.z - to.w + to.z)));
        }
    }
    return outline.overlaps({glm::vec3(-1.0F), glm::vec3(1.0F)})
               ? Box{glm::max(outline.min, -1.0F), glm::min(outline.max, 1.0F)}
               : Box{};
}

struct Sighting {
    glm::vec4 plane;
    glm::vec3 point;
    Box outline;
    float screenShare = 0.0F;
};

// Left and right are swapped too, so that triangles keep their winding.
shader::Frame mirrored(shader::Frame frame, const glm::dvec4& plane, double sceneSize) {
    const glm::dvec4 normal(glm::dvec3(plane), 0.0);
    const glm::dmat4 reflection = glm::dmat4(1.0) - 2.0 * glm::outerProduct(normal, plane);
    const double eyeHeight = std::abs(glm::dot(plane, glm::dvec4(frame.eye, 1.0)));
    frame.eye = reflection * glm::dvec4(frame.eye, 1.0);
    frame.forward = reflection * glm::dvec4(frame.forward, 0.0);
    frame.down = reflection * glm::dvec4(frame.down, 0.0);
    frame.right = reflection * glm::dvec4(-frame.right, 0.0);
    frame.firstPixel.x = 1.0F - static_cast<float>(frame.size.x) - frame.firstPixel.x;

    // Depth falls from 1 at the mirror with the height above it, slowly enough to stay above 0 in the whole frustum
    // (after Lengyel's oblique near plane, 2005). It starts just above, so that the mirror itself is clipped.
    glm::dmat4 rows = glm::transpose(glm::dmat4(frame.clipFromWorld) * reflection);
    const double cornerSlope = 0.5 * glm::length(frame.right) * glm::length(glm::dvec2(frame.size) + 2.0);
    const double mostHeight = frame.orthographic != 0 ? sceneSize : std::hypot(1.0, cornerSlope);
    rows[0] = -rows[0];
    rows[2] = rows[3] - (plane - glm::dvec4(0, 0, 0, 1e-4 * eyeHeight + 1e-5 * sceneSize)) / (1.01 * mostHeight);
    frame.clipFromWorld = glm::transpose(rows);
    return frame;
}

MirrorView viewOf(const Sighting& seen, const shader::Frame& camera, double sceneSize) {
    const shader::Frame frame = mirrored(camera, seen.plane, sceneSize);
    const glm::vec2 size(camera.size);
    const auto pixelAt = [&](float x, float y, float margin) {
        return glm::clamp(glm::round((0.5F * glm::vec2(-x, y) + 0.5F) * size + margin), glm::vec2(0.0F), size);
    };
    const glm::vec2 first = pixelAt(seen.outline.max.x, seen.outline.min.y, -marginPixels);
    const glm::vec2 end = pixelAt(seen.outline.min.x, seen.outline.max.y, marginPixels);
    const glm::vec2 zoom = size / (end - first);
    const glm::vec2 shift = (size - first - end) / (end - first);
    const glm::mat4 crop({zoom.x, 0, 0, 0}, {0, zoom.y, 0, 0}, {0, 0, 1, 0}, {shift, 0, 1});
    return {seen.plane, frame, Frustum(crop * frame.clipFromWorld), first, end};
}

}  // namespace

FlatMirrors::FlatMirrors(const SceneState& state, const Settings& settings) : state_(state) {
    const std::vector<bool> reflects = reflectingMaterials(state.packed().scene, settings);
    for (const PackedObject& object : objectsOf(state.geometry())) {
        if (reflects[object.material] && !state.geometry().meshes[object.mesh].deforms) addFacetsOf(object);
    }
}

// The largest triangles found the planes, since their normals are the most exact.
void FlatMirrors::addFacetsOf(const PackedObject& object) {
    float total = 0.0F;
    std::vector<FlatTriangle> triangles = flatTrianglesOf(state_.geometry(), object.triangles, total);
    std::ranges::stable_sort(triangles, std::greater(), &FlatTriangle::area);
    std::vector<FlatTriangle> planes;
    for (const FlatTriangle& triangle : triangles) {
        const auto same = std::ranges::find_if(planes, [&](const FlatTriangle& known) {
            return liesIn(known.plane, triangle.plane, triangle.bounds.center(), object.bounds.diagonal());
        });
        if (same != planes.end()) {
            same->bounds.grow(triangle.bounds);
            same->area += triangle.area;
        } else if (planes.size() < mostPlanesPerObject) {
            planes.push_back(triangle);
        }
    }
    for (const FlatTriangle& plane : planes) {
        if (plane.area < leastShareOfObject * total) continue;
        facets_.push_back({plane.plane, plane.bounds, state_.geometry().meshes[object.mesh].instances,
                           state_.packed().scene.materials[object.material].doubleSided});
    }
}

uint32_t FlatMirrors::mostViews() const {
    uint64_t count = 0;
    for (const Facet& facet : facets_) count += facet.instances.count;
    return static_cast<uint32_t>(std::min<uint64_t>(count, shader::mirrorCapacity));
}

std::vector<MirrorView> FlatMirrors::viewsFrom(const shader::Frame& camera) const {
    const glm::vec4 viewer = camera.orthographic != 0 ? glm::vec4(-camera.forward, 0.0F) : glm::vec4(camera.eye, 1.0F);
    std::vector<Sighting> sightings;
    for (const Facet& facet : facets_) {
        for (uint32_t instance = facet.instances.first; instance < facet.instances.end(); ++instance) {
            const glm::mat4 placing = state_.worldFromObject(instance);
            const Box outline = outlineOf(facet.bounds, camera.clipFromWorld * placing);
            const float share = outline.halfExtent().x * outline.halfExtent().y;
            if (outline.empty() || share < leastShareOfScreen) continue;
            glm::vec4 plane = facet.plane * glm::inverse(placing);
            plane /= glm::length(glm::vec3(plane));
            if (facet.doubleSided && glm::dot(plane, viewer) < 0.0F) plane = -plane;
            if (glm::dot(plane, viewer) > 0.0F)
                sightings.push_back({plane, placing * glm::vec4(facet.bounds.center(), 1.0F), outline, share});
        }
    }

    std::ranges::stable_sort(sightings, std::greater(), &Sighting::screenShare);
    std::vector<Sighting> planes;
    for (const Sighting& seen : sightings) {
        const auto same = std::ranges::find_if(planes, [&](const Sighting& known) {
            return liesIn(known.plane, seen.plane, seen.point, 5.0F * glm::distance(seen.point, camera.eye));
        });
        if (same != planes.end()) {
            same->outline.grow(seen.outline);
        } else if (planes.size() < mostViews()) {
            planes.push_back(seen);
        }
    }
    std::vector<MirrorView> views;
    std::ranges::transform(planes, std::back_inserter(views),
                           [&](const Sighting& seen) { return viewOf(seen, camera, state_.bounds().diagonal()); });
    return views;
}

}  // namespace raygauge
