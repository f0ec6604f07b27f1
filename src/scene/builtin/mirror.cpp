#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "base/angles.hpp"
#include "raygauge/builtin.hpp"
#include "raygauge/edit.hpp"
#include "raygauge/error.hpp"
#include "scene/assemble.hpp"
#include "scene/builtin/adopt.hpp"
#include "scene/daylight.hpp"
#include "scene/shapes.hpp"

namespace raygauge {
namespace {

constexpr uint32_t boxTriangles = 12;
constexpr uint32_t defaultTriangles = 24000;
constexpr uint32_t defaultCopies = 6;
constexpr uint64_t mostCopies = 4096;
constexpr float orbitSeconds = 24.0F;
constexpr double mirrorRadius = 1.25;
constexpr double orbitRadius = 2.5;

constexpr std::array<glm::vec4, 6> palette{{{0.80F, 0.10F, 0.06F, 1.0F},
                                            {0.05F, 0.45F, 0.50F, 1.0F},
                                            {0.08F, 0.22F, 0.75F, 1.0F},
                                            {0.35F, 0.12F, 0.60F, 1.0F},
                                            {0.20F, 0.55F, 0.10F, 1.0F},
                                            {0.90F, 0.55F, 0.06F, 1.0F}}};

/// A curve that winds about the axis and about the core of a torus, within a radius of 0.85.
auto torusKnot(int aboutAxis, int aboutCore) {
    return [=](double share) {
        const double radius = 0.58 + 0.27 * std::cos(fullTurn * aboutCore * share);
        return glm::dvec3(radius * std::sin(fullTurn * aboutAxis * share),
                          radius * std::cos(fullTurn * aboutAxis * share),
                          0.3 * std::sin(fullTurn * aboutCore * share));
    };
}

/// Of exactly this many triangles, within the unit sphere: a box, a ring or a knot, as the count allows.
Primitive generatedShape(uint32_t triangles, uint32_t variety) {
    constexpr uint32_t fewestForRing = 64;
    constexpr uint32_t fewestForKnot = 1000;
    const bool knot = triangles >= fewestForKnot && variety % 3 != 2;
    const auto sides = static_cast<uint32_t>(std::sqrt(triangles / (knot ? 24.0 : 4.0)));
    Primitive shape;
    if (triangles < fewestForRing) {
        shape = shapes::box(glm::vec3(-0.57F), glm::vec3(0.57F));
    } else if (knot) {
        shape = shapes::tube(variety % 3 == 0 ? torusKnot(2, 3) : torusKnot(2, 5), 0.14, triangles / 2 / sides, sides);
    } else {
        shape = shapes::torus(0.68, 0.28, triangles / 2 / sides, sides);
    }
    shapes::splitUntil(shape, triangles);
    return shape;
}

/// Each function returns one mesh for every model that orbits.
std::vector<uint32_t> addGeneratedModels(Scene& scene, uint32_t triangles) {
    const uint32_t count = std::min<uint32_t>(triangles / boxTriangles, palette.size());
    std::vector<uint32_t> meshes;
    for (uint32_t index = 0; index < count; ++index) {
        Primitive shape = generatedShape(triangles / count + (index < triangles % count ? 1 : 0), index);
        shape.material = add(scene.materials, {.name = "enamel", .baseColor = palette[index], .roughness = 0.35F});
        meshes.push_back(add(scene.meshes, {.name = "shape"}));
        scene.meshes.back().primitives.push_back(std::move(shape));
    }
    return meshes;
}

std::vector<uint32_t> addCopies(Scene& scene, const Scene& model, std::optional<uint32_t> triangles) {
    const uint32_t mesh = adoptAsMesh(scene, model);
    const uint64_t each = triangleCount(model);
    const uint64_t copies =
        triangles ? std::clamp<uint64_t>((*triangles + each / 2) / each, 1, mostCopies) : defaultCopies;
    std::vector<uint32_t> meshes(copies, mesh);
    return meshes;
}

/// A few models form a ring. More of them shrink, and spread over a belt by the golden angle.
Transform placeInOrbit(size_t index, size_t count) {
    constexpr size_t mostInRing = 12;
    constexpr double goldenTurn = fullTurn / (std::numbers::phi * std::numbers::phi);
    const double share = (static_cast<double>(index) + 0.5) / static_cast<double>(count);
    const bool ring = count <= mostInRing;
    const double azimuth =
        0.62 + static_cast<double>(index) * (ring ? fullTurn / static_cast<double>(count) : goldenTurn);
    const double height = ring ? 0.0 : 2.0 * (share - 0.5);
    const double size = std::min(0.6, 2.1 / std::sqrt(static_cast<double>(ring ? count : 2 * count)));
    return {.translation = {orbitRadius * std::sin(azimuth), height, orbitRadius * std::cos(azimuth)},
            .rotation = glm::angleAxis(azimuth, glm::dvec3(0, 1, 0)) * glm::angleAxis(0.35, glm::dvec3(1, 0, 0)),
            .scale = glm::dvec3(size)};
}

void addMirror(Scene& scene, const std::optional<Scene>& model) {
    Node node{.name = "mirror", .transform = {.scale = glm::dvec3(mirrorRadius)}};
    if (model) {
        node.transform.scale *= 1.4;  // a model fills less of its sphere than a ball does
        node.mesh = adoptAsMesh(scene, *model);
        add(scene.nodes, node);
    } else {
        addObject(scene, shapes::sphere(1.0F, 64), {}, node);
    }
    makeMirror(scene, node.name);
}

}  // namespace

Scene mirrorScene(const MirrorSceneOptions& options) {
    const uint32_t triangles = options.triangles.value_or(defaultTriangles);
    if (triangles < minOrbitingTriangles || triangles > maxOrbitingTriangles) {
        throw InputError(fmt::format("the orbiting models cannot have {} triangles; the count must be from {} to {}",
                                     triangles, minOrbitingTriangles, maxOrbitingTriangles));
    }
    Scene scene{.name = "builtin:mirror"};
    addMirror(scene, options.mirrorModel);

    const std::vector<uint32_t> meshes =
        options.model ? addCopies(scene, *options.model, options.triangles) : addGeneratedModels(scene, triangles);
    const glm::dquat lean = glm::angleAxis(0.3, glm::normalize(glm::dvec3(1.0, 0.0, 0.4)));
    const uint32_t plane = add(scene.nodes, {.name = "orbital plane", .transform = {.rotation = lean}});
    const uint32_t orbit = add(scene.nodes, {.name = "orbit", .parent = plane});
    for (size_t index = 0; index < meshes.size(); ++index) {
        add(scene.nodes, {.name = fmt::format("model {}", index),
                          .parent = orbit,
                          .transform = placeInOrbit(index, meshes.size()),
                          .mesh = meshes[index]});
    }
    scene.animations.push_back({.name = "orbit", .channels = {spin(orbit, {0, 1, 0}, 1, orbitSeconds)}});

    constexpr glm::vec3 toSun{-0.55F, 0.6F, 0.6F};
    scene.sky = daylightSky(toSun, 512, Ground::Sea);
    addSun(scene, toSun);
    addCamera(scene, {.name = "front", .projection = Perspective{glm::radians(34.0F)}, .nearPlane = 0.05F},
              {0.0, 0.5, 7.2}, {0.0, -0.3, 0.0});
    return scene;
}

}  // namespace raygauge
