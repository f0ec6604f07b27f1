#include <array>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>
#include <span>

#include "raygauge/builtin.hpp"
#include "scene/assemble.hpp"
#include "scene/builtin/hall_materials.hpp"
#include "scene/builtin/hall_shapes.hpp"
#include "scene/shapes.hpp"

// A roofless nave at dusk, along Z, with an aisle on each side and a pool down the middle.
namespace raygauge {
namespace {

using hall::glowing, hall::gold, hall::put, hall::silver;

constexpr int bays = 5;
constexpr float bayLength = 3.2F;
constexpr float halfLength = bays * bayLength / 2;
constexpr float naveHalfWidth = 3.2F;
constexpr float halfWidth = 5.8F;
constexpr float columnHeight = 3.2F;
constexpr float archRadius = 1.3F;
constexpr float arcadeTop = columnHeight + bayLength / 2;
constexpr float wallTop = arcadeTop + 0.45F;
constexpr float loopSeconds = 16.0F;
constexpr glm::vec3 sculptureCentre{0.0F, 1.85F, -0.6F};
constexpr std::array leftAndRight{-1.0F, 1.0F};

Material serpentine() {
    return {.name = "serpentine", .baseColor = {0.03F, 0.10F, 0.09F, 1.0F}, .roughness = 0.3F};
}

void putBox(Primitive& whole, const glm::vec3& corner, const glm::vec3& opposite) {
    shapes::append(whole, shapes::box(glm::min(corner, opposite), glm::max(corner, opposite)));
}

/// Shows one mesh at each of these places.
void addInstances(Scene& scene, const Primitive& shape, const Material& material, const std::string& name,
                  const std::vector<glm::dvec3>& positions) {
    Node node = scene.nodes[addObject(scene, shape, material, {.name = name, .transform = {positions.front()}})];
    for (const glm::dvec3& position : std::span(positions).subspan(1)) {
        node.transform.translation = position;
        scene.nodes.push_back(node);
    }
}

float bayStart(int bay) {
    return static_cast<float>(bay) * bayLength - halfLength;
}

/// The turn, in degrees, for something that faces +Z and hangs on one of the end walls.
float facingInwards(float side) {
    return 90.0F * (1 + side);
}

void addArchitecture(Scene& scene, const Material& marble) {
    Primitive walls;
    Primitive trim;
    std::vector<glm::dvec3> columns;
    for (const float side : leftAndRight) {
        const float x = side * naveHalfWidth;
        for (int bay = 0; bay <= bays; ++bay) columns.emplace_back(x, 0.0, bayStart(bay));
        for (int bay = 0; bay < bays; ++bay) {
            const glm::vec3 spring(x, columnHeight, bayStart(bay) + bayLength / 2);
            put(walls, hall::archedWall(archRadius, bayLength / 2, 0.56), spring, 90.0F);
            put(trim, hall::archRing(archRadius - 0.04, archRadius + 0.2, 0.66), spring, 90.0F);
        }
        putBox(walls, {side * halfWidth, 0, -halfLength}, {side * (halfWidth + 0.4F), arcadeTop, halfLength});
        putBox(walls, {x - side * 0.28F, arcadeTop, -halfLength}, {side * (halfWidth + 0.4F), wallTop, halfLength});
        putBox(trim, {x - 0.45F, wallTop - 0.14F, -halfLength}, {x + 0.45F, wallTop + 0.06F, halfLength});
        putBox(walls, {-halfWidth - 0.4F, 0, side * halfLength},
               {halfWidth + 0.4F, wallTop, side * (halfLength + 0.4F)});
        putBox(trim, {-naveHalfWidth, wallTop - 0.13F, side * (halfLength - 0.15F)},
               {naveHalfWidth, wallTop + 0.05F, side * (halfLength + 0.5F)});
        Primitive gable = hall::archedPane(naveHalfWidth, 0.0);
        shapes::projectUvs(gable);
        put(walls, gable, {0, wallTop, side * halfLength}, facingInwards(side));
    }
    for (int bay = 0; bay <= bays; ++bay) {
        put(trim, hall::archRing(naveHalfWidth - 0.25, naveHalfWidth + 0.15, 0.4), {0, wallTop, bayStart(bay)});
    }
    Primitive floor = shapes::quad({0, 0, 0}, {halfWidth + 0.4F, 0, 0}, {0, 0, -halfLength - 0.4F});
    shapes::projectUvs(floor);

    addObject(scene, floor, hall::floorTiles(scene), {.name = "floor"});
    addObject(scene, walls, hall::sandstoneBlocks(scene), {.name = "walls"});
    addObject(scene, trim, marble, {.name = "arches"});
    addInstances(scene, hall::column(columnHeight), marble, "column", columns);
}

void addRoseWindows(Scene& scene, const Material& marble) {
    constexpr float radius = 1.2F;
    const glm::mat4 upright = glm::rotate(glm::mat4(1.0F), glm::radians(90.0F), {1, 0, 0});
    Primitive pane = shapes::transformed(shapes::lathe(std::array{glm::vec2(radius, 0), glm::vec2(0)}, 32), upright);
    shapes::projectUvs(pane);
    const Primitive frame = shapes::transformed(shapes::torus(radius + 0.05, 0.1, 48, 8), upright);
    Primitive panes;
    Primitive frames;
    for (const float side : leftAndRight) {
        const glm::vec3 centre(0.0F, wallTop + 1.5F, side * (halfLength - 0.03F));
        put(panes, pane, centre, facingInwards(side));
        put(frames, frame, centre);
    }
    addObject(scene, panes, hall::roseWindow(scene, 2 * radius), {.name = "rose windows"});
    addObject(scene, frames, marble, {.name = "rose frames"});
}

void addPool(Scene& scene, const Material& marble) {
    constexpr glm::vec2 half{1.35F, 5.4F};
    constexpr float rim = 0.22F;
    Primitive kerb;
    for (const float side : leftAndRight) {
        putBox(kerb, {side * half.x, 0, -half.y}, {side * (half.x + rim), 0.16F, half.y});
        putBox(kerb, {-half.x - rim, 0, side * half.y}, {half.x + rim, 0.16F, side * (half.y + rim)});
    }
    addObject(scene, kerb, marble, {.name = "kerb"});
    addObject(scene, shapes::quad({0, 0.11F, 0}, {half.x, 0, 0}, {0, 0, -half.y}),
              {.name = "water", .baseColor = {0.28F, 0.46F, 0.54F, 1.0F}, .metallic = 1.0F, .roughness = 0.0F},
              {.name = "pool"});
}

void addWallMirror(Scene& scene) {
    constexpr float radius = 1.5F;
    constexpr float sill = 0.4F;
    constexpr glm::vec3 spring{0.0F, 3.0F, 0.08F - halfLength};
    Primitive frame;
    put(frame, hall::archRing(radius, radius + 0.16, 0.16), spring);
    for (const float side : leftAndRight) {
        putBox(frame, {side * radius, sill, -halfLength}, {side * (radius + 0.16F), spring.y, 0.16F - halfLength});
    }
    putBox(frame, {-radius - 0.26F, sill - 0.16F, -halfLength}, {radius + 0.26F, sill, 0.24F - halfLength});
    addObject(scene, frame, gold(), {.name = "frame"});
    addObject(scene, hall::archedPane(radius, spring.y - sill), silver(), {.name = "mirror", .transform = {spring}});
}

void addOrnaments(Scene& scene) {
    constexpr float ballRadius = 0.42F;
    constexpr glm::dvec3 left{-2.0, 0.0, 3.1};
    constexpr glm::dvec3 right{2.0, 0.0, 3.1};
    constexpr glm::dvec3 lift{0.0, 0.75 + ballRadius, 0.0};
    addInstances(scene, hall::pedestal(0.75F), serpentine(), "pedestal", {left, right});
    addObject(scene, shapes::sphere(ballRadius, 48), silver(), {.name = "mirror ball", .transform = {left + lift}});
    addObject(scene, shapes::sphere(ballRadius, 48),
              {.name = "glass",
               .baseColor = {0.94F, 1.0F, 0.98F, 1.0F},
               .roughness = 0.0F,
               .transmission = 1.0F,
               .volume = true},
              {.name = "glass ball", .transform = {right + lift}});

    std::vector<glm::dvec3> urns{{-2.6, 0, 0.0}, {2.6, 0, 0.0},  {-2.3, 0, -6.6},
                                 {2.3, 0, -6.6}, {-4.3, 0, 3.2}, {4.3, 0, 3.2}};
    addInstances(scene, hall::urn(),
                 {.name = "terracotta", .baseColor = {0.50F, 0.17F, 0.08F, 1.0F}, .roughness = 0.6F}, "urn", urns);
    for (glm::dvec3& position : urns) position.y += 0.55;
    addInstances(scene, hall::palm(), hall::palmFrond(scene), "palm", urns);

    Primitive banners;
    Primitive rods;
    for (const float side : leftAndRight) {
        for (int bay = 1; bay < bays - 1; ++bay) {
            const glm::vec3 top(side * (naveHalfWidth - 0.75F), arcadeTop, bayStart(bay));
            put(banners, hall::banner(0.62, 1.75), top);
            putBox(rods, top + glm::vec3(-side * 0.38F, -0.02F, -0.02F), top + glm::vec3(side * 0.5F, 0.02F, 0.02F));
        }
    }
    addObject(scene, banners, {.name = "cloth", .baseColor = {0.45F, 0.03F, 0.04F, 1.0F}, .doubleSided = true},
              {.name = "banners"});
    addObject(scene, rods, gold(), {.name = "rods"});
}

/// A glowing globe, with its light beneath it: inside, the globe would block it.
void addLamp(Scene& scene, const Light& light, const glm::dvec3& position, std::optional<uint32_t> parent,
             float radius) {
    const uint32_t globe = addObject(scene, shapes::sphere(radius, 16), glowing(light.color),
                                     {.name = light.name + " globe", .parent = parent, .transform = {position}});
    addLight(scene, light, {.parent = globe, .transform = {{0.0, -3.0 * radius, 0.0}}});
}

/// Three nested rings that turn, and a small lamp that circles them.
void addSculpture(Scene& scene) {
    addObject(scene, hall::pedestal(1.0F), serpentine(),
              {.name = "plinth", .transform = {{sculptureCentre.x, 0.1, sculptureCentre.z}}});
    Animation animation{.name = "sculpture"};
    const uint32_t centre = add(scene.nodes, {.name = "sculpture", .transform = {sculptureCentre}});
    uint32_t parent = centre;
    for (int ring = 0; ring < 3; ++ring) {
        const auto lean = static_cast<float>(ring);
        const glm::mat4 upright =
            glm::rotate(glm::mat4(1.0F), glm::radians(90.0F - 50.0F * lean), {1.0F, 0.0F, 0.5F * lean * (1.5F - lean)});
        parent = addObject(scene, shapes::transformed(shapes::torus(0.72 - 0.14 * ring, 0.035, 48, 8), upright), gold(),
                           {.name = "ring", .parent = parent});
        animation.channels.push_back(
            spin(parent, ring == 1 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0), ring + 1, loopSeconds));
    }
    addObject(scene, shapes::sphere(0.2F, 24),
              {.name = "lapis", .baseColor = {0.03F, 0.12F, 0.55F, 1.0F}, .roughness = 0.25F},
              {.name = "core", .parent = centre});

    const uint32_t orbit = add(scene.nodes, {.name = "orbit", .parent = centre});
    addLamp(scene, {.name = "firefly", .color = {1.0F, 0.8F, 0.5F}, .intensity = 3.0F, .range = 4.5F},
            {0.95, 0.35, 0.95}, orbit, 0.04F);
    animation.channels.push_back(spin(orbit, {0, 1, 0}, -2, loopSeconds));
    scene.animations.push_back(std::move(animation));
}

/// A hoop of candles that hangs from a rib, with their light in its middle.
void addChandelier(Scene& scene, const Light& light, float z) {
    constexpr int candles = 12;
    constexpr float radius = 0.5F;
    constexpr float yoke = 0.8F;
    const glm::vec3 centre(0.0F, 4.35F, z);
    const Primitive flame =
        shapes::lathe(std::array<glm::vec2, 4>{{{0, 0}, {0.028F, 0.03F}, {0.02F, 0.07F}, {0, 0.12F}}}, 6);
    const Primitive stay = shapes::transformed(
        shapes::box({-0.005F, 0, -0.005F}, {0.005F, std::hypot(radius, yoke), 0.005F}),
        glm::rotate(glm::translate(glm::mat4(1.0F), {radius, 0, 0}), std::atan2(radius, yoke), {0, 0, 1}));
    Primitive metal = shapes::torus(radius, 0.018, 32, 6);
    Primitive flames;
    for (int candle = 0; candle < candles; ++candle) {
        const float degrees = 360.0F * static_cast<float>(candle) / candles;
        put(flames, shapes::transformed(flame, glm::translate(glm::mat4(1.0F), {radius, 0.02F, 0})), {}, degrees + 15);
        if (candle % 4 == 0) put(metal, stay, {}, degrees);
    }
    putBox(metal, {-0.006F, yoke, -0.006F}, {0.006F, wallTop + naveHalfWidth - centre.y, 0.006F});
    const uint32_t hoop = addObject(scene, metal, gold(), {.name = "chandelier", .transform = {centre}});
    addObject(scene, flames, glowing(light.color), {.name = "flames", .parent = hoop});
    addLight(scene, light, {.parent = hoop, .transform = {{0.0, -0.45, 0.03}}});
}

void addLights(Scene& scene) {
    constexpr glm::vec3 amber{1.0F, 0.66F, 0.34F};
    addChandelier(scene, {.name = "far chandelier", .color = amber, .intensity = 15.0F, .range = 9.0F}, bayStart(1));
    addChandelier(scene, {.name = "near chandelier", .color = amber, .intensity = 17.0F, .range = 9.0F}, bayStart(3));

    Primitive chains;
    const auto hang = [&](const Light& light, const glm::vec3& position) {
        addLamp(scene, light, position, std::nullopt, 0.11F);
        putBox(chains, position - glm::vec3(0.008F, 0, 0.008F), {position.x + 0.008F, arcadeTop, position.z + 0.008F});
    };
    for (const float z : {-3.2F, 3.2F}) {
        hang({.name = "teal lamp", .color = {0.08F, 0.60F, 0.90F}, .intensity = 6.5F, .range = 6.0F}, {-4.4F, 3.1F, z});
        hang({.name = "ember lamp", .color = {1.0F, 0.24F, 0.10F}, .intensity = 7.5F, .range = 6.0F}, {4.4F, 3.1F, z});
    }
    addObject(scene, chains, gold(), {.name = "chains"});

    addLight(scene,
             {.name = "spot",
              .type = LightType::Spot,
              .color = {1.0F, 0.93F, 0.82F},
              .intensity = 60.0F,
              .range = 12.0F,
              .innerConeAngle = 0.35F,
              .outerConeAngle = 0.62F},
             {.transform = aimed({-1.2, 5.0, 7.2}, {0.0, 0.3, 2.4})});
    addLight(scene,
             {.name = "sunset", .type = LightType::Directional, .color = {1.0F, 0.55F, 0.32F}, .intensity = 1.5F},
             {.transform = aimed({-1.0, 0.5, 0.55}, {0.0, 0.0, 0.0})});
}

}  // namespace

Scene hallScene() {
    Scene scene{.name = "builtin:hall", .sky = hall::duskSky()};
    const Material marble = hall::paleMarble(scene);
    addArchitecture(scene, marble);
    addRoseWindows(scene, marble);
    addPool(scene, marble);
    addWallMirror(scene);
    addOrnaments(scene);
    addSculpture(scene);
    addLights(scene);

    const auto addView = [&](const char* name, float degrees, const glm::dvec3& eye, const glm::dvec3& target) {
        addCamera(scene, {.name = name, .projection = Perspective{glm::radians(degrees)}, .nearPlane = 0.05F}, eye,
                  target);
    };
    addView("nave", 56.0F, {0.55, 1.3, 7.2}, {-0.3, 2.25, -2.0});
    addView("aisle", 55.0F, {3.4, 1.6, -3.5}, {-1.0, 1.9, 0.3});
    addView("glass", 42.0F, {2.55, 1.4, 5.1}, {1.2, 1.3, 1.5});
    return scene;
}

}  // namespace raygauge
