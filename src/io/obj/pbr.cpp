#include "io/obj/pbr.hpp"

#include <glm/common.hpp>

#include "base/vectors.hpp"

namespace raygauge::obj {
namespace {

constexpr float defaultGrey = 0.8F;

float roughnessOf(const MtlMaterial& mtl) {
    constexpr float blenderSmoothest = 1000.0F;
    if (mtl.fromBlender) return 1.0F - std::sqrt(std::min(mtl.ns / blenderSmoothest, 1.0F));
    return std::pow(2.0F / (mtl.ns + 2.0F), 0.25F);  // the GGX lobe as wide as this Blinn-Phong one
}

/// Nobody exports an invisible surface: `d 0` and `Tr 1` come from programs that read the scale the other way.
float opacityOf(const MtlMaterial& mtl) {
    const float opacity = std::min(mtl.d.value_or(1.0F - mtl.tr.value_or(0.0F)), 1.0F);
    return opacity > 0.0F ? opacity : 1.0F;
}

/// Programs disagree on whether Tf is what passes or what is stopped, so only its hue is taken.
void makeGlass(const MtlMaterial& mtl, Material& material) {
    const float strongest = largestOf(mtl.tf);
    material.baseColor = glm::vec4(strongest > 0.0F ? mtl.tf / strongest : glm::vec3(1.0F), 1.0F);
    material.alphaMode = AlphaMode::Opaque;
    material.transmission = 1.0F;
    material.volume = mtl.ni > 1.0F;
    material.ior = material.volume ? mtl.ni : material.ior;
    material.roughness = 0.0F;
    material.specular = 1.0F;
    material.specularColor = glm::vec3(1.0F);
}

void applyIllum(const MtlMaterial& mtl, Material& material) {
    constexpr float brightestDielectric = 0.5F;
    constexpr float darkestDiffuse = 0.05F;
    if (mtl.illum == 6 || mtl.illum == 7) {
        makeGlass(mtl, material);
        return;
    }
    if (mtl.illum < 2 || largestOf(mtl.ks) == 0.0F) {
        material.specular = 0.0F;
        return;
    }
    const bool reflects = mtl.illum == 3 || mtl.illum == 5 || mtl.illum == 8;
    if (reflects) material.roughness = 0.0F;
    const float diffuse = largestOf(glm::vec3(material.baseColor));
    if (largestOf(mtl.ks) > brightestDielectric && diffuse < (reflects ? largestOf(mtl.ks) : darkestDiffuse)) {
        material.metallic = 1.0F;
        material.baseColor = glm::vec4(glm::min(mtl.ks, 1.0F), material.baseColor.a);
    }
}

}  // namespace

Material pbrFrom(const MtlMaterial& mtl) {
    glm::vec3 diffuse = mtl.kd.value_or(glm::vec3(defaultGrey));
    if (mtl.maps.contains("kd") && (!mtl.kd || largestOf(diffuse) == 0.0F)) diffuse = glm::vec3(1.0F);
    const float opacity = opacityOf(mtl);
    Material material{.baseColor = glm::vec4(glm::min(diffuse, 1.0F), opacity),
                      .roughness = roughnessOf(mtl),
                      .emission = mtl.ke,
                      .specularColor = 2.0F * glm::min(mtl.ks, 1.0F),  // Ks 0.5 is the usual reflectance of 0.04
                      .alphaMode = opacity < 1.0F ? AlphaMode::Blend : AlphaMode::Opaque};
    if (!mtl.fromBlender) {
        applyIllum(mtl, material);
    } else if (mtl.illum == 3 || mtl.illum == 6) {
        material.metallic = std::min(mtl.ka.r, 1.0F);
    }
    if (mtl.pr || mtl.pm) {
        material.roughness = std::min(mtl.pr.value_or(material.roughness), 1.0F);
        material.metallic = std::min(mtl.pm.value_or(material.metallic), 1.0F);
        material.specular = 1.0F;
        if (largestOf(mtl.ks) == 0.0F) material.specularColor = glm::vec3(1.0F);
    }
    return material;
}

}  // namespace raygauge::obj
