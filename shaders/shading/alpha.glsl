// What a triangle lets through. Textures are read at full size, so that rays and rasterizers cut the same outline.
#ifndef ALPHA_GLSL
#define ALPHA_GLSL

#include "shading/vertex.glsl"

bool fillsSlot(uint materialFlags, uint slot) {
    return has(1U << slot) && (materialFlags & (1U << slot)) != 0U;
}

vec2 slotOffset(TextureSlot slot, vec4 uvs) {
    return mat2(slot.linear) * (has(featureVertexExtras) && slot.uvSet != 0U ? uvs.zw : uvs.xy);
}

vec4 sampleFullSize(uint material, uint slot, vec4 uvs) {
    if (!fillsSlot(materials[material].flags, slot)) return vec4(1.0);
    TextureSlot source = textureSlots[material * slotCount + slot];
    return textureFullSize(slot, source.index, slotOffset(source, uvs) + source.offset);
}

vec4 sharpBaseColor(uint material, Texturing at) {
    return materials[material].baseColor * at.color * sampleFullSize(material, slotBaseColor, at.uvs);
}

bool isCutOut(uint material, Texturing at) {
    return (materials[material].flags & materialMask) != 0U &&
           sharpBaseColor(material, at).a < materials[material].alphaCutoff;
}

vec3 shadowTransmittance(uint index, Texturing at) {
    Material material = materials[index];
    vec4 base = sharpBaseColor(index, at);
    if ((material.flags & materialMask) != 0U && base.a < material.alphaCutoff) return vec3(1.0);
    if (!has(featureDimming) || (material.flags & materialDims) == 0U) return vec3(0.0);

    vec3 through = vec3(0.0);
    if (has(featureTransmission) && (material.flags & materialVolume) == 0U) {
        float transmission = material.transmission * sampleFullSize(index, slotTransmission, at.uvs).r;
        float metallic = material.metallic * sampleFullSize(index, slotMetallicRoughness, at.uvs).b;
        through = base.rgb * transmission * (1.0 - metallic) * (1.0 - min(material.dielectricF0, 1.0) * material.specular);
    }
    return (material.flags & materialBlend) != 0U ? mix(vec3(1.0), through, clamp(base.a, 0.0, 1.0)) : through;
}

// A shadow map holds one depth a texel, so a dimming surface fills only some of each 2x2, and the filter averages them.
bool lightPasses(uint material, Texturing at, uvec2 texel) {
    float threshold = (float((texel.x & 1U) * 2U ^ (texel.y & 1U) * 3U) + 0.5) / 4.0;
    return dot(shadowTransmittance(material, at), vec3(1.0 / 3.0)) > threshold;
}

#endif
