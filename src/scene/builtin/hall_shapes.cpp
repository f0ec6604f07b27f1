#include "scene/builtin/hall_shapes.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "base/angles.hpp"
#include "scene/noise.hpp"
#include "scene/shapes.hpp"

namespace raygauge::hall {
namespace {

using Profile = std::vector<glm::vec2>;

constexpr uint32_t archSegments = 24;  // a multiple of four, so that a wall's corners are vertices

/// A half-round moulding that bulges out from this radius, between two heights.
void addBead(Profile& profile, float radius, float bottom, float top) {
    constexpr int steps = 4;
    const float half = (top - bottom) / 2;
    for (int step = 0; step <= steps; ++step) {
        const auto angle = static_cast<float>(halfTurn * step / steps);
        profile.emplace_back(radius + half * std::sin(angle), bottom + half * (1 - std::cos(angle)));
    }
}

Primitive slab(float halfWidth, float bottom, float top) {
    return shapes::box({-halfWidth, bottom, -halfWidth}, {halfWidth, top, halfWidth});
}

Primitive flutedShaft(double bottom, double top) {
    constexpr uint32_t flutes = 16;
    Primitive shaft = shapes::surface(4 * flutes, 2, [&](glm::dvec2 uv) {
        const double angle = fullTurn * uv.x;
        const double radius = (0.26 - 0.04 * uv.y * uv.y) * (1 + 0.035 * std::cos(flutes * angle));
        return glm::dvec3(radius * std::sin(angle), std::lerp(bottom, top, uv.y), radius * std::cos(angle));
    });
    for (glm::vec2& uv : shaft.uvs[0]) uv *= glm::vec2(1.5, top - bottom);
    return shaft;
}

/// From the left foot of an arch of radius 1, over the top, to the right one.
glm::dvec2 alongArch(double share) {
    return {-std::cos(halfTurn * share), std::sin(halfTurn * share)};
}

/// The curved side of an arch: the underside if depth is positive, the top if it is negative.
Primitive archBand(double radius, double depth) {
    Primitive band = shapes::surface(
        archSegments, 1, [&](glm::dvec2 uv) { return glm::dvec3(radius * alongArch(uv.x), depth * (uv.y - 0.5)); });
    for (glm::vec2& uv : band.uvs[0]) uv = glm::vec2(uv.y * depth, uv.x * halfTurn * radius);
    return band;
}

/// The underside and both faces of an arch whose outer edge is `outline` of each direction.
template <typename Outline>
Primitive arch(double radius, double depth, const Outline& outline) {
    Primitive face = shapes::surface(archSegments, 1, [&](glm::dvec2 uv) {
        const glm::dvec2 direction = alongArch(uv.x);
        return glm::dvec3(direction * std::lerp(radius, outline(direction), uv.y), depth / 2);
    });
    shapes::projectUvs(face);
    Primitive whole = archBand(radius, depth);
    shapes::append(whole, face);
    shapes::append(whole, shapes::transformed(face, glm::scale(glm::mat4(1.0F), {1, 1, -1})));
    return whole;
}

Primitive frond(double azimuth, double lean, double length) {
    const glm::dvec3 out(std::sin(azimuth), 0.0, std::cos(azimuth));
    const glm::dvec3 side(-out.z, 0.0, out.x);
    return shapes::surface(2, 7, [&](glm::dvec2 uv) {
        constexpr double curl = 1.25;  // radians from stalk to tip
        const double angle = lean + curl * uv.y;
        const glm::dvec2 spine = glm::dvec2(std::cos(lean) - std::cos(angle), std::sin(angle) - std::sin(lean)) / curl;
        const double across = 0.42 * (uv.x - 0.5);
        return length * (out * spine.x + side * across + glm::dvec3(0.0, spine.y - 0.3 * std::abs(across), 0.0));
    });
}

}  // namespace

void put(Primitive& whole, const Primitive& part, const glm::vec3& position, float degrees) {
    const glm::mat4 matrix = glm::rotate(glm::translate(glm::mat4(1.0F), position), glm::radians(degrees), {0, 1, 0});
    shapes::append(whole, shapes::transformed(part, matrix));
}

Primitive column(float height) {
    Profile base;
    addBead(base, 0.31F, 0.16F, 0.28F);
    addBead(base, 0.28F, 0.32F, 0.39F);
    base.emplace_back(0.2F, 0.4F);
    Profile capital;
    addBead(capital, 0.22F, height - 0.5F, height - 0.43F);
    capital.insert(
        capital.end(),
        {{0.225F, height - 0.36F}, {0.27F, height - 0.26F}, {0.35F, height - 0.19F}, {0.36F, height - 0.14F}});

    Primitive whole = slab(0.39F, 0.0F, 0.16F);
    shapes::append(whole, shapes::lathe(base, 24));
    shapes::append(whole, flutedShaft(0.38, height - 0.45));
    shapes::append(whole, shapes::lathe(capital, 24));
    shapes::append(whole, slab(0.39F, height - 0.14F, height));
    return whole;
}

Primitive pedestal(float height) {
    Profile profile;
    addBead(profile, 0.24F, 0.08F, 0.16F);
    profile.insert(profile.end(), {{0.17F, 0.22F}, {0.14F, height / 2}, {0.16F, height - 0.14F}});
    addBead(profile, 0.23F, height - 0.07F, height);
    profile.emplace_back(0.0F, height);
    Primitive whole = slab(0.3F, 0.0F, 0.08F);
    shapes::append(whole, shapes::lathe(profile, 32));
    return whole;
}

Primitive urn() {
    Profile profile{{0.2F, 0.0F},   {0.19F, 0.05F}, {0.14F, 0.09F}, {0.24F, 0.17F},
                    {0.32F, 0.32F}, {0.33F, 0.45F}, {0.27F, 0.57F}};
    addBead(profile, 0.29F, 0.6F, 0.66F);
    profile.insert(profile.end(), {{0.25F, 0.58F}, {0.0F, 0.58F}});
    return shapes::lathe(profile, 24);
}

Primitive palm() {
    constexpr int fronds = 15;
    constexpr double goldenAngle = fullTurn / (std::numbers::phi * std::numbers::phi);
    Random random(3);
    Primitive whole;
    for (int index = 0; index < fronds; ++index) {
        const double age = static_cast<double>(index) / fronds;
        shapes::append(whole,
                       frond(goldenAngle * index, 0.8 * age - 0.1, 1.55 - 0.6 * age + random.between(0.0F, 0.2F)));
    }
    return whole;
}

Primitive archedWall(double radius, double halfWidth, double depth) {
    return arch(radius, depth,
                [&](glm::dvec2 direction) { return halfWidth / std::max(std::abs(direction.x), direction.y); });
}

Primitive archRing(double innerRadius, double outerRadius, double depth) {
    Primitive ring = arch(innerRadius, depth, [&](glm::dvec2 /*direction*/) { return outerRadius; });
    shapes::append(ring, archBand(outerRadius, -depth));
    return ring;
}

Primitive archedPane(double radius, double sideHeight) {
    Primitive pane = shapes::surface(archSegments, 1, [&](glm::dvec2 uv) {
        const glm::dvec2 top = radius * alongArch(uv.x);
        return glm::dvec3(top.x, std::lerp(-sideHeight, top.y, uv.y), 0.0);
    });
    std::ranges::fill(pane.normals, glm::vec3(0, 0, 1));
    return pane;
}

Primitive banner(double width, double length) {
    return shapes::surface(16, 4, [&](glm::dvec2 uv) {
        const double hem = length - 0.5 * width * std::abs(2 * uv.x - 1);
        const double fold = 0.045 * (1.1 - uv.y) * std::sin(5 * halfTurn * uv.x + 2 * uv.y);
        return glm::dvec3(width * (uv.x - 0.5), hem * (uv.y - 1), fold);
    });
}

}  // namespace raygauge::hall
