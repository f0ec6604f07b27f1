#include "tests/panel_world/panel_world.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>
#include <numbers>

#include "scene/assemble.hpp"
#include "scene/shapes.hpp"

namespace raygauge::test {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

glm::dvec3 normalOf(const Panel& panel) {
    return glm::normalize(glm::cross(panel.right, panel.up));
}

/// To the panel, from either side; infinite on a miss.
double distanceTo(const Panel& panel, const Ray& ray, bool cutOuts) {
    const glm::dvec3 normal = normalOf(panel);
    const double distance = glm::dot(panel.centre - ray.origin, normal) / glm::dot(ray.direction, normal);
    const glm::dvec3 offset = ray.at(distance) - panel.centre;
    const double x = glm::dot(offset, panel.right) / glm::dot(panel.right, panel.right);
    const double y = glm::dot(offset, panel.up) / glm::dot(panel.up, panel.up);
    const bool masked = cutOuts && panel.cutOut && x * y > 0;
    const bool hit = distance > 1e-9 && std::abs(x) <= 1 && std::abs(y) <= 1 && !masked;
    return hit ? distance : infinity;
}

glm::dvec3 irradiance(const PanelWorld& world, const Lamp& lamp, const glm::dvec3& point, const glm::dvec3& normal) {
    const Light& light = lamp.light;
    const glm::dvec3 backward = glm::normalize(lamp.position - lamp.target);
    const bool directional = light.type == LightType::Directional;
    const double distance = directional ? infinity : glm::distance(lamp.position, point);
    const Ray toLight{point, directional ? backward : (lamp.position - point) / distance};

    double amount = light.intensity * std::max(glm::dot(normal, toLight.direction), 0.0);
    if (!directional) amount /= distance * distance;
    if (light.range) amount *= std::max(1 - std::pow(distance / *light.range, 4), 0.0);
    if (light.type == LightType::Spot) {
        const double outer = std::cos(light.outerConeAngle);
        const double ramp = (glm::dot(backward, toLight.direction) - outer) / (std::cos(light.innerConeAngle) - outer);
        amount *= std::pow(std::clamp(ramp, 0.0, 1.0), 2);
    }
    for (const Panel& panel : world.panels) {
        const bool between = distanceTo(panel, toLight, world.alphaTest == AlphaTest::Exact) < distance;
        if (between && world.shadows) amount *= 1 - panel.opacity;
    }
    return amount * glm::dvec3(light.color);
}

struct Sight {
    const Panel* panel = nullptr;
    double distance = infinity;
};

Sight firstPanel(const PanelWorld& world, const Ray& ray, bool cutOuts) {
    const Panel* seen = nullptr;
    double nearest = infinity;
    for (const Panel& panel : world.panels) {
        if (!panel.doubleSided && glm::dot(normalOf(panel), ray.direction) >= 0) continue;
        const double distance = distanceTo(panel, ray, cutOuts);
        if (distance < nearest) seen = &panel;
        nearest = std::min(nearest, distance);
    }
    return {seen, nearest};
}

glm::dvec3 radianceAlong(const PanelWorld& world, const Ray& ray, bool cutOuts) {
    const auto [seen, nearest] = firstPanel(world, ray, cutOuts);
    if (seen == nullptr) return world.skyTowards(ray.direction);

    const glm::dvec3 point = ray.at(nearest);
    const glm::dvec3 normal = glm::faceforward(normalOf(*seen), ray.direction, normalOf(*seen));
    if (seen->mirror && !world.mirrorsShowScene) return world.skyTowards(glm::reflect(ray.direction, normal));
    if (seen->mirror)
        return radianceAlong(world, {point, glm::reflect(ray.direction, normal)}, world.alphaTest == AlphaTest::Exact);
    glm::dvec3 incoming = world.skyTowards(2.0 / 3 * normal);  // the mean direction under a cosine
    for (const Lamp& lamp : world.lamps) incoming += irradiance(world, lamp, point, normal) / std::numbers::pi;
    const glm::dvec3 own = seen->emission + seen->albedo * incoming;
    return seen->opacity == 1 ? own
                              : glm::mix(radianceAlong(world, {point, ray.direction}, cutOuts), own, seen->opacity);
}

Material materialOf(const Panel& panel) {
    if (panel.mirror) return {.metallic = 1.0F, .roughness = 0.0F, .doubleSided = panel.doubleSided};
    Material material{.baseColor = glm::vec4(panel.albedo, panel.opacity),
                      .emission = panel.emission,
                      .specular = 0.0F,
                      .doubleSided = panel.doubleSided};
    if (panel.opacity < 1) material.alphaMode = AlphaMode::Blend;
    if (panel.cutOut) {
        material.alphaMode = AlphaMode::Mask;
        material.baseColorTexture = {
            .sampler = {Filter::Nearest, Filter::Nearest, std::nullopt, Wrap::Clamp, Wrap::Clamp}};
    }
    return material;
}

}  // namespace

glm::dvec3 PanelWorld::operator()(const Ray& ray) const {
    return radianceAlong(*this, ray, alphaTest != AlphaTest::Off);
}

testing::AssertionResult shows(const Image& image, const View& view, const PanelWorld& world,
                               const Tolerance& tolerance) {
    const auto seesMirror = [&](const Ray& ray) {
        const Panel* seen = firstPanel(world, ray, world.alphaTest != AlphaTest::Off).panel;
        return seen != nullptr && seen->mirror;
    };
    return shows(image, view, std::cref(world), tolerance, seesMirror);
}

Scene PanelWorld::scene() const {
    Scene scene{.nodes = {Node{}}, .sky = UniformSky{sky}};
    Image8& quarters = scene.images.emplace_back(2, 2, glm::u8vec4(255));
    quarters.at(1, 0).a = 0;
    quarters.at(0, 1).a = 0;
    for (const Panel& panel : panels) {
        addObject(scene, shapes::quad({0, 0, 0}, panel.right, panel.up), materialOf(panel),
                  {.parent = 0, .transform = {panel.centre}});
    }
    for (const Lamp& lamp : lamps)
        addLight(scene, lamp.light, {.parent = 0, .transform = aimed(lamp.position, lamp.target)});
    return scene;
}

PanelWorld mirroredFloor() {
    return {.panels = {{.right = {5, 0, 0}, .up = {0, 0, -5}, .albedo = {0.8, 0.6, 0.4}},
                       {.centre = {0, 3, -5}, .right = {5, 0, 0}, .up = {0, 3, 0}, .mirror = true}},
            .sky = {0.02, 0.03, 0.05}};
}

Lamp bulb() {
    return {{.color = {1.0F, 0.8F, 0.6F}, .intensity = 40.0F}, {-1.3, 4.1, 0.4}};
}

Panel cutOutPanel() {
    return {.centre = {-1.8, 1.3, -2.1},
            .right = {1.4, 0, 0},
            .up = {0, 0.3, -1.4},
            .albedo = {0.1, 0.7, 0.1},
            .doubleSided = true,
            .cutOut = true};
}

PanelWorld cutOutOverFloor() {
    PanelWorld world = mirroredFloor();
    world.lamps = {bulb()};
    world.panels.push_back(cutOutPanel());
    return world;
}

View mirroredFloorView() {
    return lookAt({0.7, 5.3, 3.9}, {0.0, 0.3, -3.0}, {.nearPlane = 0.1F});
}

}  // namespace raygauge::test
