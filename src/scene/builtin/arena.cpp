#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "base/angles.hpp"
#include "raygauge/builtin.hpp"
#include "scene/assemble.hpp"
#include "scene/builtin/hall_materials.hpp"
#include "scene/builtin/hall_shapes.hpp"
#include "scene/builtin/motion.hpp"
#include "scene/builtin/runner.hpp"
#include "scene/noise.hpp"
#include "scene/shapes.hpp"

// A round amphitheatre at dusk. Runners lap the sand with torches, and dice bounce about a mirror ball in the middle.
namespace raygauge {
namespace {

using hall::put;

constexpr float lapSeconds = 12.0F;
constexpr int arcadeBays = 24;
constexpr int tiers = 5;
constexpr float sandRadius = 8.5F;
constexpr float podiumHeight = 1.5F;
constexpr glm::vec2 tierSize{0.7F, 0.36F};
constexpr float arcadeRadius = sandRadius + tiers * tierSize.x + 1.2F;
constexpr float arcadeFloor = podiumHeight + tiers * tierSize.y;
constexpr float stageRadius = 3.9F;
constexpr float stageHeight = 0.12F;
constexpr glm::vec3 fire{1.0F, 0.5F, 0.18F};

/// Turns are counted from +Z towards +X.
glm::dvec3 around(double turns, double radius, double height) {
    return {radius * std::sin(fullTurn * turns), height, radius * std::cos(fullTurn * turns)};
}

/// A ring of steps. The corners are listed from the outside in, and all are creases.
Primitive steps(const std::vector<glm::vec2>& corners) {
    Primitive whole;
    for (size_t i = 0; i + 1 < corners.size(); ++i) {
        Primitive band = shapes::lathe(std::span(corners).subspan(i, 2), 4 * arcadeBays);
        if (corners[i].y == corners[i + 1].y) shapes::projectUvs(band);
        shapes::append(whole, band);
    }
    return whole;
}

void addBuilding(Scene& scene, const Material& marble) {
    constexpr float columnHeight = 3.0F;
    constexpr float outside = arcadeRadius + 0.6F;
    constexpr float spring = arcadeFloor + columnHeight;
    const auto halfBay = static_cast<float>(arcadeRadius * std::sin(fullTurn / arcadeBays / 2));
    const double wallRadius = arcadeRadius * std::cos(fullTurn / arcadeBays / 2);

    std::vector<glm::vec2> seats{{outside, 0.0F}, {outside, arcadeFloor}};
    for (int tier = tiers; tier > 0; --tier) {
        const glm::vec2 edge = glm::vec2(sandRadius, podiumHeight) + static_cast<float>(tier) * tierSize;
        seats.insert(seats.end(), {edge, {edge.x, edge.y - tierSize.y}});
    }
    seats.insert(seats.end(), {{sandRadius, podiumHeight}, {sandRadius, 0.0F}});
    Primitive walls = steps(seats);

    const auto ledge = [](float inner, float outer, float bottom, float top) {
        return steps({{inner, bottom}, {outer, bottom}, {outer, top}, {inner, top}, {inner, bottom}});
    };
    Primitive trim = ledge(sandRadius - 0.08F, sandRadius + 0.3F, podiumHeight - 0.1F, podiumHeight + 0.06F);
    shapes::append(trim,
                   ledge(arcadeRadius - 0.55F, outside - 0.1F, spring + halfBay - 0.02F, spring + halfBay + 0.25F));
    const Primitive column = hall::column(columnHeight);
    Primitive banners;
    for (int bay = 0; bay < arcadeBays; ++bay) {
        const double start = static_cast<double>(bay) / arcadeBays;
        const double middle = start + 0.5 / arcadeBays;
        const auto degrees = [](double turns) { return static_cast<float>(360 * turns); };
        put(trim, column, around(start, arcadeRadius, arcadeFloor), degrees(start));
        put(walls, hall::archedWall(halfBay - 0.32, halfBay + 0.04, 0.56), around(middle, wallRadius, spring),
            degrees(middle));
        put(trim, hall::archRing(halfBay - 0.36, halfBay - 0.14, 0.66), around(middle, wallRadius, spring),
            degrees(middle));
        put(banners, hall::banner(0.7, 1.1), around(middle, sandRadius - 0.14, podiumHeight - 0.05), degrees(middle));
    }

    addObject(scene, steps({{sandRadius, 0.0F}, {0.0F, 0.0F}}), hall::sand(scene), {.name = "sand"});
    addObject(scene, walls, hall::sandstoneBlocks(scene), {.name = "walls"});
    addObject(scene, trim, marble, {.name = "arcade"});
    addObject(scene, banners, {.name = "cloth", .baseColor = {0.45F, 0.03F, 0.04F, 1.0F}, .doubleSided = true},
              {.name = "banners"});
}

void addStage(Scene& scene, const Material& marble) {
    constexpr float ballRadius = 0.75F;
    addObject(scene, steps({{stageRadius, 0.0F}, {stageRadius, stageHeight}, {0.0F, stageHeight}}),
              hall::floorTiles(scene), {.name = "stage"});
    addObject(scene, hall::pedestal(0.6F), marble,
              {.name = "plinth", .transform = {.translation = {0.0, stageHeight, 0.0}, .scale = glm::dvec3(2.0)}});
    addObject(scene, shapes::sphere(ballRadius, 48), hall::silver(),
              {.name = "mirror ball", .transform = {{0.0, stageHeight + 1.2 + ballRadius, 0.0}}});
}

/// Each bounces under gravity a whole number of times in the loop, while it drifts around the ball.
void addDice(Scene& scene, Animation& animation) {
    constexpr int dice = 160;
    constexpr Loop loop{lapSeconds, 240};
    constexpr std::array bounceCounts{6, 8, 10, 12, 15};  // all divide the keys, so that every bounce is on one
    constexpr std::array<glm::vec3, 4> colors{
        {{0.85F, 0.55F, 0.08F}, {0.7F, 0.05F, 0.05F}, {0.03F, 0.42F, 0.45F}, {0.85F, 0.82F, 0.75F}}};
    const auto firstMesh = static_cast<uint32_t>(scene.meshes.size());
    for (const glm::vec3& color : colors) {
        Primitive cube = shapes::box(glm::vec3(-1.0F), glm::vec3(1.0F));
        cube.material = add(scene.materials, {.name = "lacquer", .baseColor = {color, 1.0F}, .roughness = 0.35F});
        scene.meshes.push_back({.name = "die", .primitives = {std::move(cube)}});
    }

    Random random(5);
    const auto upTo = [&](size_t count) { return static_cast<int>(random.next() * static_cast<float>(count)); };
    for (int die = 0; die < dice; ++die) {
        const double halfSide = random.between(0.05F, 0.12F);
        const double radius = random.between(1.3F, stageRadius - 0.3F);
        const double start = random.next();
        const int bounces = bounceCounts[upTo(bounceCounts.size())];
        const double delay = static_cast<double>(upTo(loop.keys)) / loop.keys;
        const glm::dvec3 axis{random.between(-1, 1), random.between(-1, 1), random.between(0.2F, 1)};
        const uint32_t node =
            add(scene.nodes,
                {.name = "die", .transform = {.scale = glm::dvec3(halfSide)}, .mesh = firstMesh + die % colors.size()});
        animation.channels.push_back(loop.move(node, [&](double share) {
            constexpr double gravity = 9.81;
            const double flight = double{lapSeconds} / bounces;
            const double time = flight * glm::fract((share + delay) * bounces);
            const double lowest = stageHeight + std::numbers::sqrt3 * halfSide;  // on a corner
            return around(start - share, radius, lowest + 0.5 * gravity * time * (flight - time));
        }));
        animation.channels.push_back(spin(node, axis, 4 + upTo(6), lapSeconds));
    }
}

/// A flame, with its light above it: inside, the flame would block it.
void addFlame(Scene& scene, const Light& light, float size, Node node) {
    const Primitive flame = shapes::lathe(
        std::array<glm::vec2, 6>{{{0, 0}, {0.2F, 0.1F}, {0.26F, 0.28F}, {0.19F, 0.52F}, {0.07F, 0.8F}, {0, 1}}}, 10);
    node.name = "flame";
    node.transform.scale = glm::dvec3(size);
    const uint32_t parent = addObject(scene, flame, hall::glowing(light.color), std::move(node));
    addLight(scene, light, {.parent = parent, .transform = {{0.0, 1.9, 0.0}}});
}

void addRunners(Scene& scene, Animation& animation) {
    constexpr int runners = 12;
    constexpr std::array<glm::vec3, 3> tunics{{{0.8F, 0.78F, 0.72F}, {0.55F, 0.04F, 0.04F}, {0.04F, 0.2F, 0.55F}}};
    const uint32_t wood =
        add(scene.materials, {.name = "wood", .baseColor = {0.52F, 0.3F, 0.15F, 1}, .roughness = 0.45F});
    std::vector<uint32_t> meshes;
    meshes.reserve(tunics.size());
    for (const glm::vec3& color : tunics) {
        meshes.push_back(
            arena::addRunnerMesh(scene, wood, add(scene.materials, {.name = "tunic", .baseColor = {color, 1}})));
    }
    const Primitive torch = shapes::lathe(
        std::array<glm::vec2, 5>{{{0, -0.12F}, {0.014F, -0.11F}, {0.02F, 0.36F}, {0.045F, 0.45F}, {0, 0.45F}}}, 8);

    const uint32_t track = add(scene.nodes, {.name = "track"});
    animation.channels.push_back(spin(track, {0, 1, 0}, 1, lapSeconds));
    Random random(2);
    for (int runner = 0; runner < runners; ++runner) {
        const double turns = (runner + random.between(-0.2F, 0.2F)) / runners;
        const uint32_t ground =
            add(scene.nodes, {.name = "lane",
                              .parent = track,
                              .transform = {around(turns, runner % 2 == 0 ? 5.3 : 6.5, 0.0),
                                            glm::angleAxis(fullTurn * (turns + 0.25), glm::dvec3(0, 1, 0))}});
        const arena::Gait gait{lapSeconds, 16, random.next(), runner % 3 == 0};
        const uint32_t hand = arena::addRunner(scene, animation, meshes[runner % meshes.size()], ground, gait);
        if (!gait.holdsHandOut) continue;
        const uint32_t stick =
            addObject(scene, torch, hall::gold(),
                      {.name = "torch",
                       .parent = hand,
                       .transform = {.rotation = glm::angleAxis(fullTurn / 4, glm::dvec3(1, 0, 0))}});
        addFlame(scene, {.name = "torch", .color = fire, .intensity = 9.0F, .range = 7.0F}, 0.22F,
                 {.parent = stick, .transform = {{0.0, 0.44, 0.0}}});
    }
}

/// Braziers that stand still, two spot lights that sweep the stage, and the last of the sun.
void addLights(Scene& scene, Animation& animation) {
    constexpr int braziers = 6;
    Primitive bowls;
    for (int brazier = 0; brazier < braziers; ++brazier) {
        const glm::dvec3 foot = around((brazier + 0.5) / braziers, arcadeRadius - 1.65, arcadeFloor - tierSize.y);
        put(bowls, hall::urn(), foot);
        addFlame(scene, {.name = "brazier", .color = fire, .intensity = 16.0F, .range = 9.0F}, 0.75F,
                 {.transform = {foot + glm::dvec3(0.0, 0.55, 0.0)}});
    }
    addObject(scene, bowls, hall::gold(), {.name = "braziers"});

    for (const auto& [side, color] : {std::pair{0.17, glm::vec3(0.45F, 0.75F, 1.0F)}, {-0.2, {1.0F, 0.85F, 0.7F}}}) {
        const glm::dvec3 position = around(side, arcadeRadius - 1.0, 8.5);
        const uint32_t spot = addLight(scene,
                                       {.name = "spot",
                                        .type = LightType::Spot,
                                        .color = color,
                                        .intensity = 330.0F,
                                        .range = 30.0F,
                                        .innerConeAngle = 0.2F,
                                        .outerConeAngle = 0.3F},
                                       {.transform = {position}});
        animation.channels.push_back(Loop{lapSeconds, 48}.turn(spot, [&, phase = side](double share) {
            return aimed(position, around(phase + std::copysign(share, phase), 2.6, 0.5)).rotation;
        }));
    }
    addLight(scene,
             {.name = "sunset", .type = LightType::Directional, .color = {1.0F, 0.55F, 0.32F}, .intensity = 1.1F},
             {.transform = aimed({-1.0, 0.42, 0.7}, {0.0, 0.0, 0.0})});
}

}  // namespace

Scene arenaScene() {
    Scene scene{.name = "builtin:arena", .sky = hall::duskSky()};
    const Material marble = hall::paleMarble(scene);
    addBuilding(scene, marble);
    addStage(scene, marble);
    Animation animation{.name = "games"};
    addDice(scene, animation);
    addRunners(scene, animation);
    addLights(scene, animation);
    scene.animations.push_back(std::move(animation));

    const auto addView = [&](const char* name, float degrees, const glm::dvec3& eye, const glm::dvec3& target) {
        addCamera(scene, {.name = name, .projection = Perspective{glm::radians(degrees)}, .nearPlane = 0.05F}, eye,
                  target);
    };
    addView("stands", 52.0F, {1.5, 3.4, 10.2}, {0.0, 2.0, 0.0});
    addView("track", 55.0F, {4.6, 1.2, 6.5}, {-0.5, 1.9, 2.0});
    return scene;
}

}  // namespace raygauge
