#include <algorithm>
#include <map>

#include "raygauge/tune.hpp"

namespace raygauge {

namespace {

void addMaterials(SceneTraits& traits, const Scene& scene, const std::vector<bool>& drawn) {
    std::map<uint32_t, float> smoothestTexels;  // by image, which many materials may share
    const auto smoothestTexel = [&](const Texture& texture) {
        const auto [entry, isNew] = smoothestTexels.try_emplace(texture.image, 1.0F);
        if (!isNew) return entry->second;
        for (const glm::u8vec4 texel : scene.images[texture.image].pixels)
            entry->second = std::min(entry->second, static_cast<float>(texel.g) / 255);
        return entry->second;
    };
    for (size_t index = 0; index < scene.materials.size(); ++index) {
        const Material& material = scene.materials[index];
        if (!drawn[index]) continue;
        traits.cutOuts |= material.alphaMode == AlphaMode::Mask;
        traits.seeThrough |= material.alphaMode == AlphaMode::Blend || material.transmission > 0;
        if (material.unlit || (material.metallic == 0 && material.specular == 0)) continue;
        const std::optional<Texture>& map = material.metallicRoughnessTexture;
        traits.leastRoughness = std::min(traits.leastRoughness, material.roughness * (map ? smoothestTexel(*map) : 1));
    }
}

}  // namespace

SceneTraits traitsOf(const Scene& scene) {
    SceneTraits traits{.triangles = triangleCount(scene)};
    const Pose pose(scene);
    std::vector<bool> drawn(scene.materials.size());
    for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
        const Node& node = scene.nodes[index];
        if ((node.mesh || node.light) && (pose.moves(index) || pose.deforms(index))) traits.moves = true;
        if (node.light) {
            const Light& light = scene.lights[*node.light];
            ++traits.lights;
            if (light.range && light.type != LightType::Directional) ++traits.rangedLights;
        }
        if (!node.mesh) continue;
        for (const Primitive& primitive : scene.meshes[*node.mesh].primitives) drawn[primitive.material] = true;
    }
    addMaterials(traits, scene, drawn);
    return traits;
}

}  // namespace raygauge
