#pragma once

#include "scene/assemble.hpp"
#include "scene/shapes.hpp"

namespace raygauge::test {

inline const Material silver{.metallic = 1.0F, .roughness = 0.0F};

inline Material paint(const glm::vec3& color) {
    return {.baseColor = {color, 1.0F}, .unlit = true};
}

/// No two walls are equally far from the origin, and each quarter of each has a colour of its own. So a cube face that
/// is flipped, turned or swapped shows another picture.
inline Scene room() {
    constexpr glm::vec3 low{-3.0F, -2.0F, -4.0F};
    constexpr glm::vec3 high{3.5F, 2.5F, 5.0F};
    constexpr glm::vec3 middle = 0.5F * (low + high);
    Scene scene{.sky = UniformSky{glm::vec3(0.0F)}};
    for (int panel = 0; panel < 24; ++panel) {
        const int axis = panel / 8;
        const bool far = (panel & 4) != 0;
        glm::vec3 right(0.0F);
        glm::vec3 up(0.0F);
        right[(axis + 1) % 3] = 0.25F * (high - low)[(axis + 1) % 3];
        up[(axis + 2) % 3] = 0.25F * (high - low)[(axis + 2) % 3];
        glm::vec3 centre = middle + ((panel & 1) != 0 ? right : -right) + ((panel & 2) != 0 ? up : -up);
        centre[axis] = far ? high[axis] : low[axis];
        const glm::ivec3 digits(panel % 3, panel / 3 % 3, panel / 9);
        addObject(scene, shapes::quad(centre, far ? -right : right, up), paint(0.2F + 0.3F * glm::vec3(digits)));
    }
    return scene;
}

inline uint32_t addBall(Scene& scene, const glm::dvec3& centre, float radius, const Material& material = silver) {
    return addObject(scene, shapes::sphere(radius, 32), material, {.transform = {centre}, .movable = true});
}

inline uint32_t addCrate(Scene& scene, const glm::dvec3& centre, float halfSide, const Material& material) {
    return addObject(scene, shapes::box(glm::vec3(-halfSide), glm::vec3(halfSide)), material,
                     {.transform = {centre}, .movable = true});
}

}  // namespace raygauge::test
