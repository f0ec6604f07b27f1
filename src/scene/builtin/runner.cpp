#include "scene/builtin/runner.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "base/angles.hpp"
#include "scene/assemble.hpp"
#include "scene/builtin/motion.hpp"
#include "scene/shapes.hpp"

namespace raygauge::arena {
namespace {

// The left side's four follow the right side's.
enum Joint : uint8_t { Pelvis, Chest, Head, Shoulder, Elbow, Hip, Knee };
constexpr uint32_t jointsToASide = 4;

struct Bone {
    const char* name;
    uint32_t parent;
    glm::vec3 rest;
};

constexpr std::array<Bone, 11> skeleton{{{"pelvis", Pelvis, {0.0F, 0.98F, 0.0F}},
                                         {"chest", Pelvis, {0.0F, 1.15F, 0.0F}},
                                         {"head", Chest, {0.0F, 1.53F, 0.0F}},
                                         {"right shoulder", Chest, {-0.23F, 1.43F, 0.0F}},
                                         {"right elbow", Shoulder, {-0.23F, 1.14F, 0.0F}},
                                         {"right hip", Pelvis, {-0.09F, 0.92F, 0.0F}},
                                         {"right knee", Hip, {-0.09F, 0.5F, 0.0F}},
                                         {"left shoulder", Chest, {0.23F, 1.43F, 0.0F}},
                                         {"left elbow", Shoulder + jointsToASide, {0.23F, 1.14F, 0.0F}},
                                         {"left hip", Pelvis, {0.09F, 0.92F, 0.0F}},
                                         {"left knee", Hip + jointsToASide, {0.09F, 0.5F, 0.0F}}}};

constexpr float handHeight = 0.85F;

// Outlines, as (radius, height) from the bottom up.
// clang-format off
constexpr std::array<glm::vec2, 13> leg{{
    {0, 0.02F}, {0.042F, 0.05F}, {0.038F, 0.14F}, {0.052F, 0.26F}, {0.064F, 0.36F}, {0.058F, 0.44F}, {0.056F, 0.48F},
    {0.058F, 0.52F}, {0.064F, 0.57F}, {0.08F, 0.72F}, {0.085F, 0.86F}, {0.06F, 0.96F}, {0, 0.99F}}};
constexpr std::array<glm::vec2, 13> arm{{
    {0, 0.79F}, {0.036F, 0.81F}, {0.044F, 0.85F}, {0.029F, 0.91F}, {0.044F, 1.04F}, {0.042F, 1.09F}, {0.04F, 1.13F},
    {0.042F, 1.17F}, {0.05F, 1.26F}, {0.055F, 1.36F}, {0.064F, 1.43F}, {0.044F, 1.48F}, {0, 1.5F}}};
constexpr std::array<glm::vec2, 9> head{{
    {0.056F, 1.46F}, {0.046F, 1.52F}, {0.05F, 1.56F}, {0.08F, 1.6F}, {0.098F, 1.66F}, {0.1F, 1.71F}, {0.082F, 1.765F},
    {0.046F, 1.793F}, {0, 1.8F}}};
constexpr std::array<glm::vec2, 12> tunic{{
    {0, 0.82F}, {0.235F, 0.78F}, {0.235F, 0.78F}, {0.2F, 0.92F}, {0.16F, 1.04F}, {0.148F, 1.1F}, {0.162F, 1.18F},
    {0.19F, 1.28F}, {0.205F, 1.38F}, {0.19F, 1.45F}, {0.1F, 1.495F}, {0, 1.505F}}};
// clang-format on

// A shape about a joint's vertical. It follows one joint above that joint's height and another below, blending between.
void addPart(Primitive& whole, const Primitive& shape, const glm::vec3& scale, const glm::vec3& offset, uint32_t bend,
             uint32_t above, uint32_t below) {
    constexpr float blend = 0.07F;
    const glm::vec3 rest = skeleton[bend].rest;
    const glm::mat4 place = glm::scale(glm::translate(glm::mat4(1.0F), glm::vec3(rest.x, 0, 0) + offset), scale);
    const Primitive part = shapes::transformed(shape, place);
    shapes::append(whole, part);
    whole.influences.resize(1);
    for (const glm::vec3& position : part.positions) {
        const float share = glm::smoothstep(rest.y - blend, rest.y + blend, position.y);
        whole.influences[0].push_back({.joints = {above, below, 0, 0}, .weights = {share, 1.0F - share, 0, 0}});
    }
}

// How far a joint swings about +X, which takes a hanging limb backwards, at this point of a stride.
double swing(uint32_t joint, double angle, bool holdsHandOut) {
    const bool left = joint > Knee;
    const bool held = holdsHandOut && !left;
    const double own = left ? angle + halfTurn : angle;
    switch (left ? joint - jointsToASide : joint) {
        case Chest: return 0.16 + 0.03 * std::cos(2 * angle);
        case Head: return -0.12;
        case Shoulder: return held ? -1.35 + 0.08 * std::sin(own) : 0.15 + 0.75 * std::sin(own);
        case Elbow: return held ? -0.45 : -1.45 + 0.25 * std::sin(own);
        case Hip: return -0.22 - 0.68 * std::sin(own);
        case Knee: return 0.9 + 0.75 * std::cos(own + 0.5);
        default: return 0.0;
    }
}

}  // namespace

uint32_t addRunnerMesh(Scene& scene, uint32_t bodyMaterial, uint32_t tunicMaterial) {
    constexpr uint32_t segments = 20;
    constexpr glm::vec3 round(1.0F);
    Primitive body{.material = bodyMaterial};
    addPart(body, shapes::lathe(head, segments), round, {}, Head, Head, Chest);
    for (const uint32_t side : {0U, jointsToASide}) {
        addPart(body, shapes::lathe(arm, segments), round, {}, Elbow + side, Shoulder + side, Elbow + side);
        addPart(body, shapes::lathe(leg, segments), round, {}, Knee + side, Hip + side, Knee + side);
        addPart(body, shapes::sphere(1.0F, 12), {0.05F, 0.04F, 0.125F}, {0, 0.04F, 0.06F}, Knee + side, Hip + side,
                Knee + side);
    }
    Primitive cloth{.material = tunicMaterial};
    addPart(cloth, shapes::lathe(tunic, segments), {1.0F, 1.0F, 0.72F}, {}, Chest, Chest, Pelvis);
    return add(scene.meshes, {.name = "runner", .primitives = {std::move(body), std::move(cloth)}});
}

uint32_t addRunner(Scene& scene, Animation& animation, uint32_t mesh, uint32_t ground, const Gait& gait) {
    const Loop loop{gait.loopSeconds, 12 * gait.strides};
    const auto angleAt = [&](double share) { return fullTurn * (share * gait.strides + gait.phase); };
    Skin skin;
    for (uint32_t joint = 0; joint < skeleton.size(); ++joint) {
        const Bone& bone = skeleton[joint];
        const uint32_t node = add(scene.nodes, {.name = bone.name,
                                                .parent = joint == Pelvis ? ground : skin.joints[bone.parent],
                                                .transform = {bone.rest - skeleton[bone.parent].rest}});
        skin.joints.push_back(node);
        skin.inverseBinds.push_back(glm::translate(glm::mat4(1.0F), -bone.rest));
        const auto bob = [&](double share) {
            return glm::dvec3(0.0, bone.rest.y - 0.01 - 0.045 * std::cos(2 * angleAt(share) + 0.4), 0.0);
        };
        const auto bend = [&](double share) {
            return glm::angleAxis(swing(joint, angleAt(share), gait.holdsHandOut), glm::dvec3(1, 0, 0));
        };
        animation.channels.push_back(joint == Pelvis ? loop.move(node, bob) : loop.turn(node, bend));
    }
    const uint32_t elbow = skin.joints[Elbow];
    scene.nodes.push_back({.name = "runner", .mesh = mesh, .skin = add(scene.skins, std::move(skin))});
    return add(scene.nodes,
               {.name = "hand", .parent = elbow, .transform = {{0.0, handHeight - skeleton[Elbow].rest.y, 0.0}}});
}

}  // namespace raygauge::arena
