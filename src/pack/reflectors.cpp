#include "pack/reflectors.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "pack/frame_data.hpp"
#include "pack/probe_site.hpp"

namespace raygauge {
namespace {

static_assert(maxProbes == shader::probeCapacity);

bool isSolidGlass(const Material& material) {
    return material.transmission > 0.0F && material.volume;
}

// Most materials with a roughness texture are smooth nowhere, and would take probes from those that are.
bool showsScene(const Scene& scene, const Material& material, const Settings& settings) {
    if (isSolidGlass(material)) return true;
    if (!canMirror(material, settings)) return false;
    if (!material.metallicRoughnessTexture) return true;
    return std::ranges::any_of(scene.images[material.metallicRoughnessTexture->image].pixels, [&](glm::u8vec4 texel) {
        return material.roughness * static_cast<float>(texel.g) <= 255.0F * settings.mirrorRoughness;
    });
}

// Six times the volume over the area is a ball's diameter, and far less for what is hollow. Facets keep a ray parallel.
Reflectors::Solid measureSolid(const PackedGeometry& geometry, Range triangles, const Box& bounds) {
    double sixVolumes = 0.0;
    double area = 0.0;
    double curvedArea = 0.0;
    for (size_t triangle = triangles.first; triangle < triangles.end(); ++triangle) {
        const std::span corners = std::span(geometry.indices).subspan(3 * triangle, 3);
        const auto at = [&](size_t i) {
            return glm::dvec3(geometry.vertices.positions[corners[i]].position - bounds.center());
        };
        const auto normal = [&](size_t i) { return geometry.vertices.attributes[corners[i]].normal; };
        const double share = 0.5 * glm::length(glm::cross(at(1) - at(0), at(2) - at(0)));
        sixVolumes += glm::dot(at(0), glm::cross(at(1), at(2)));
        area += share;
        if (normal(0) != normal(1) || normal(0) != normal(2)) curvedArea += share;
    }
    const glm::dvec3 size(bounds.max - bounds.min);
    const double narrowest = std::min({size.x, size.y, size.z});
    if (area == 0.0 || narrowest == 0.0) return {};
    const double thickness = std::min(std::abs(sixVolumes) / area, narrowest);
    return {static_cast<float>(thickness), static_cast<float>(curvedArea / area * thickness / narrowest)};
}

// How ill one object's map would suit another.
float unlikeness(const Box& a, const Box& b) {
    return glm::distance(a.center(), b.center()) + 0.25F * std::abs(a.diagonal() - b.diagonal());
}

}  // namespace

std::vector<bool> reflectingMaterials(const Scene& scene, const Settings& settings) {
    std::vector<bool> reflects;
    reflects.reserve(scene.materials.size());
    for (const Material& material : scene.materials) {
        reflects.push_back(settings.bounces > 0 && showsScene(scene, material, settings));
    }
    return reflects;
}

Reflectors::Reflectors(const SceneState& state, const Settings& settings)
    : materialReflects_(reflectingMaterials(state.packed().scene, settings)) {
    findParts(state.packed());
    group(state, std::min(settings.probes, maxProbes - (hasGlossyMaterial(state.packed().scene, settings) ? 1 : 0)));
}

void Reflectors::findParts(const PackedScene& packed) {
    for (const PackedObject& object : objectsOf(packed.geometry)) {
        if (!materialReflects_[object.material]) continue;
        const Range instances = packed.geometry.meshes[object.mesh].instances;
        Part part{object.triangles, object.bounds, static_cast<uint32_t>(objects_.size()), instances.first};
        if (isSolidGlass(packed.scene.materials[object.material])) {
            part.solid = measureSolid(packed.geometry, part.triangles, part.bounds);
        }
        for (uint32_t instance = instances.first; instance < instances.end(); ++instance) {
            objects_.push_back({static_cast<uint32_t>(parts_.size()), instance});
        }
        parts_.push_back(part);
    }
}

// Each probe goes to the object that is worst served so far, large ones counting for more.
void Reflectors::group(const SceneState& state, uint32_t maxGroups) {
    constexpr float anchored = -1.0F;
    std::vector<Box> boxes;
    std::vector<float> need;
    for (uint32_t i = 0; i < objects_.size(); ++i) {
        boxes.push_back(objectBounds(state, i));
        need.push_back(boxes.back().diagonal());
    }
    while (groups_.size() < std::min<size_t>(maxGroups, objects_.size())) {
        const auto anchor = static_cast<uint32_t>(std::ranges::max_element(need) - need.begin());
        for (uint32_t i = 0; i < objects_.size(); ++i) {
            const float left =
                i == anchor ? anchored : unlikeness(boxes[i], boxes[anchor]) * std::sqrt(boxes[i].diagonal());
            if (!groups_.empty() && left >= need[i]) continue;
            need[i] = left;
            objects_[i].probe = probeCount();
        }
        const Part& part = parts_[objects_[anchor].part];
        groups_.push_back(
            {anchor, clearerSite(state, part.triangles, objects_[anchor].instance, part.bounds.center())});
    }
    for (uint32_t i = 0; i < objects_.size(); ++i) {
        Group& group = groups_[objects_[i].probe];
        group.objects.push_back(i);
        const bool larger = !group.largestSolid || boxes[i].diagonal() > boxes[*group.largestSolid].diagonal();
        if (parts_[objects_[i].part].solid && larger) group.largestSolid = i;
    }
}

Box Reflectors::objectBounds(const SceneState& state, uint32_t object) const {
    const Part& part = parts_[objects_[object].part];
    return state.boundsOf(part.bounds, objects_[object].instance);
}

uint32_t Reflectors::probeOf(const Chunk& chunk, uint32_t instance) const {
    const auto firstTriangle = [](const Part& part) { return part.triangles.first; };
    const Part& part = *std::prev(std::ranges::upper_bound(parts_, chunk.triangles.first, {}, firstTriangle));
    return objects_[part.firstObject + instance - part.firstInstance].probe;
}

shader::Probe Reflectors::probe(const SceneState& state, uint32_t index) const {
    const Group& group = groups_[index];
    const Box box = objectBounds(state, group.anchor);
    shader::Probe probe{.center = box.center(),
                        .radius = std::max(0.5F * box.diagonal(), 1e-3F * state.bounds().diagonal())};
    if (group.site) probe.center = state.boundsOf({*group.site, *group.site}, objects_[group.anchor].instance).center();
    if (group.largestSolid) {
        const Object& object = objects_[*group.largestSolid];
        const Solid& solid = *parts_[object.part].solid;
        probe.thickness =
            solid.thickness * std::cbrt(std::abs(glm::determinant(state.worldFromObject(object.instance))));
        probe.roundness = solid.roundness;
    }
    return probe;
}

Box Reflectors::bounds(const SceneState& state, uint32_t probe) const {
    Box box;
    for (const uint32_t object : groups_[probe].objects) box.grow(objectBounds(state, object));
    return box;
}

std::vector<uint32_t> Reflectors::table(const LevelsOfDetail* levels) const {
    std::vector<Part> listed = parts_;
    for (Part part : parts_) {
        if (levels == nullptr || !levels->coarseTriangles.contains(part.triangles.first)) continue;
        part.triangles = levels->coarseTriangles.at(part.triangles.first);
        listed.push_back(part);
    }
    const auto count = static_cast<uint32_t>(listed.size());
    std::vector<uint32_t> words{count};
    for (const Part& part : listed) {
        const uint32_t firstWord = 1 + 3 * count + part.firstObject;
        words.insert(words.end(), {part.triangles.first, part.triangles.count, firstWord - part.firstInstance});
    }
    for (const Object& object : objects_) words.push_back(object.probe);
    return words;
}

}  // namespace raygauge
