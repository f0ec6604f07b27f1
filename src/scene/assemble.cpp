#include "scene/assemble.hpp"

#include <cstdlib>
#include <glm/gtc/quaternion.hpp>

#include "base/angles.hpp"
#include "raygauge/view.hpp"

namespace raygauge {

uint32_t addObject(Scene& scene, Primitive shape, Material material, Node node) {
    shape.material = add(scene.materials, std::move(material));
    node.mesh = add(scene.meshes, {.name = node.name});
    scene.meshes.back().primitives.push_back(std::move(shape));
    return add(scene.nodes, std::move(node));
}

uint32_t addLight(Scene& scene, Light light, Node node) {
    if (node.name.empty()) node.name = light.name;
    node.light = add(scene.lights, std::move(light));
    return add(scene.nodes, std::move(node));
}

uint32_t addCamera(Scene& scene, Camera camera, const glm::dvec3& eye, const glm::dvec3& target) {
    Node node{.name = camera.name, .transform = aimed(eye, target)};
    node.camera = add(scene.cameras, std::move(camera));
    return add(scene.nodes, std::move(node));
}

Transform aimed(const glm::dvec3& from, const glm::dvec3& target) {
    return {.translation = from, .rotation = glm::quat_cast(lookAt(from, target).worldFromCamera)};
}

Channel spin(uint32_t node, const glm::dvec3& axis, int turns, float seconds) {
    // Interpolation takes the short way round, so keys must be under half a turn apart.
    const int steps = 4 * std::abs(turns);
    Channel channel{.node = node, .property = AnimatedProperty::Rotation};
    for (int key = 0; key <= steps; ++key) {
        const double share = static_cast<double>(key) / steps;
        const glm::quat rotation(glm::angleAxis(fullTurn * turns * share, glm::normalize(axis)));
        channel.times.push_back(static_cast<float>(share * seconds));
        channel.values.insert(channel.values.end(), {rotation.x, rotation.y, rotation.z, rotation.w});
    }
    return channel;
}

}  // namespace raygauge
