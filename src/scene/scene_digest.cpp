// Each struct is taken apart by a structured binding, so a field that is added to it and not here fails to compile.
#include "scene/scene_digest.hpp"

#include "base/digest.hpp"

namespace raygauge {
namespace {

class SceneDigest : public Digest {
public:
    void visit(const Scene& scene) {
        const auto& [name, nodes, meshes, materials, images, lights, cameras, skins, animations, activeAnimation, sky,
                     falloff, extraAnimations, compressedImages, shared, softness] = scene;
        visitEach(nodes);
        visitEach(meshes);
        visitEach(materials);
        visitEach(images);
        visitEach(lights);
        visitEach(skins);
        visitEach(animations);
        add(activeAnimation, extraAnimations, sky.index());
        std::visit([this](const auto& kind) { visit(kind); }, sky);
        for (const auto& compressed : compressedImages) add(compressed != nullptr);  // `images` holds its pixels
        const auto& [curve, alpha, beta, gamma, absoluteGamma] = falloff;
        const auto& [lightRadius, sunAngle, occlusionRadius] = softness;
        add(curve, alpha, beta, gamma, absoluteGamma, lightRadius, sunAngle, occlusionRadius);
    }

    void visit(const View& view) {
        const auto& [name, projection, nearPlane] = view.camera;
        add(view.worldFromCamera, nearPlane, projection.index());
        std::visit([this](const auto& lens) { add(lens); }, projection);
    }

private:
    template <typename Items>
    void visitEach(const Items& items) {
        add(items.size());
        for (const auto& item : items) visit(item);
    }

    void visit(const Node& node) {
        const auto& [name, parent, transform, matrix, mesh, light, camera, skin, weights, movable] = node;
        add(parent, transform, matrix, mesh, light, skin, weights, movable);
    }

    void visit(const Mesh& mesh) {
        const auto& [name, primitives] = mesh;
        visitEach(primitives);
    }

    void visit(const Primitive& primitive) {
        const auto& [indices, positions, normals, tangents, uvs, colors, influences, targets, material] = primitive;
        add(indices, positions, normals, tangents, uvs[0], uvs[1], colors, material);
        for (const std::vector<JointWeights>& joints : influences) add(joints);
        visitEach(targets);
    }

    void visit(const MorphTarget& target) {
        const auto& [positions, normals, tangents] = target;
        add(positions, normals, tangents);
    }

    void visit(const Material& material) {
        const auto& [name, baseColor, metallic, roughness, emission, normalScale, occlusionStrength, specular,
                     specularColor, ior, transmission, volume, attenuationColor, attenuationDistance, alphaMode,
                     alphaCutoff, doubleSided, unlit, map0, map1, map2, map3, map4, map5, map6, map7] = material;
        add(baseColor, metallic, roughness, emission, normalScale, occlusionStrength, specular, specularColor, ior,
            transmission, volume, attenuationColor, attenuationDistance, alphaMode, alphaCutoff, doubleSided, unlit);
        visitEach(std::array{map0, map1, map2, map3, map4, map5, map6, map7});
    }

    void visit(const std::optional<Texture>& texture) {
        add(texture.has_value());
        if (!texture) return;
        const auto& [image, sampler, uvSet, transform] = *texture;
        const auto& [magnify, minify, mip, wrapU, wrapV] = sampler;
        add(image, uvSet, transform, magnify, minify, mip, wrapU, wrapV);
    }

    template <typename Pixel>
    void visit(const Raster<Pixel>& image) {
        add(image.width, image.pixels);
    }

    void visit(const Light& light) {
        const auto& [name, type, color, intensity, range, innerConeAngle, outerConeAngle, radius] = light;
        add(type, color, intensity, range, innerConeAngle, outerConeAngle, radius);
    }

    void visit(const Skin& skin) {
        const auto& [joints, inverseBinds] = skin;
        add(joints, inverseBinds);
    }

    void visit(const Animation& animation) {
        const auto& [name, channels] = animation;
        visitEach(channels);
    }

    void visit(const Channel& channel) {
        const auto& [node, property, interpolation, times, values] = channel;
        add(node, property, interpolation, times, values);
    }

    void visit(const AutomaticSky& /*sky*/) {}
    void visit(const UniformSky& sky) { add(sky.radiance); }
    void visit(const PanoramaSky& sky) { visit(sky.radiance); }
    void visit(const CubeSky& sky) { visitEach(sky.faces); }
};

}  // namespace

uint64_t digestOf(const Scene& scene) {
    SceneDigest digest;
    digest.visit(scene);
    return digest.value();
}

uint64_t digestOf(const View& view) {
    SceneDigest digest;
    digest.visit(view);
    return digest.value();
}

}  // namespace raygauge
