// Evaluates a material at a point.
#ifndef MATERIAL_GLSL
#define MATERIAL_GLSL

#include "shading/alpha.glsl"
#include "shading/bulge.glsl"

// A point on a triangle, however it was found. Its vectors are those of the front face.
struct SurfacePoint {
    vec3 position;
    float offset;  // how far along geometricNormal a ray must start to clear the triangle's rounding errors
    vec3 geometricNormal;
    vec3 normal;
    vec4 tangent;
    Texturing texturing;
    vec4 uvsDx;  // across the pixel's footprint, in two directions
    vec4 uvsDy;
    uint material;
    Bulge bulge;
};

// How far a ray must start from a plane to clear it. A coordinate's rounding counts only as far as it moves the point
// along the normal: `magnitudes` are those of the point, and `extent` is that of what was interpolated to find it.
float clearance(vec3 normal, vec3 magnitudes, float extent) {
    const float lastPlace = 1.0 / 16777216.0;
    return 8.0 * lastPlace * dot(abs(normal), magnitudes) + 16.0 * lastPlace * extent;
}

// A level of detail may lie this far inside the mesh that rays meet. `footprint` is a pixel's or a texel's, in metres.
float lodClearance(float footprint) {
    return has(featureLevelsOfDetail) ? frame.lodError * footprint : 0.0;
}

// Its normals face the viewer.
struct Surface {
    vec3 position;
    float offset;
    vec3 geometricNormal;
    vec3 normal;
    Bulge bulge;
    vec3 toViewer;
    bool backFace;
    vec3 baseColor;
    float coverage;
    float metallic;
    float roughness;
    vec3 dielectricF0;
    float dielectricF90;
    float transmission;
    float ior;  // inside over outside
    bool volume;
    float occlusion;
    vec3 emission;
    uint material;
};

vec4 sampleSlot(SurfacePoint point, uint slot) {
    if (!fillsSlot(materials[point.material].flags, slot)) return vec4(1.0);
    TextureSlot source = textureSlots[point.material * slotCount + slot];
    return textureFiltered(slot, source.index, slotOffset(source, point.texturing.uvs) + source.offset,
                           slotOffset(source, point.uvsDx), slotOffset(source, point.uvsDy));
}

vec3 normalizeOr(vec3 v, vec3 fallback) {
    float lengthSquared = dot(v, v);
    return lengthSquared > 1e-36 ? v * inversesqrt(lengthSquared) : fallback;
}

vec3 mappedNormal(SurfacePoint point, Material material) {
    if (!fillsSlot(material.flags, slotNormal)) return point.normal;
    vec3 local = sampleSlot(point, slotNormal).xyz * 2.0 - 1.0;
    if (local.z == -1.0) local.z = sqrt(max(1.0 - dot(local.xy, local.xy), 0.0));  // a map of two channels has no blue
    local.xy *= material.normalScale;
    vec3 tangent = normalizeOr(point.tangent.xyz - point.normal * dot(point.normal, point.tangent.xyz), vec3(0.0));
    vec3 bitangent = cross(point.normal, tangent) * point.tangent.w;
    return normalizeOr(mat3(tangent, bitangent, point.normal) * local, point.normal);
}

Surface evaluateMaterial(SurfacePoint point, vec3 toViewer) {
    Material material = materials[point.material];
    vec4 base = material.baseColor * point.texturing.color * sampleSlot(point, slotBaseColor);
    vec4 metallicRoughness = sampleSlot(point, slotMetallicRoughness);

    Surface surface;
    surface.material = point.material;
    surface.position = point.position;
    surface.offset = point.offset;
    surface.toViewer = toViewer;
    surface.backFace = dot(point.geometricNormal, toViewer) < 0.0;
    float side = surface.backFace ? -1.0 : 1.0;
    surface.geometricNormal = side * point.geometricNormal;
    surface.normal = side * mappedNormal(point, material);
    surface.bulge = seenFrom(side, point.bulge);
    surface.baseColor = base.rgb;
    surface.coverage = has(featureBlend) && (material.flags & materialBlend) != 0U ? clamp(base.a, 0.0, 1.0) : 1.0;
    surface.metallic = material.metallic * metallicRoughness.b;
    surface.roughness = material.roughness * metallicRoughness.g;
    surface.dielectricF90 = material.specular * sampleSlot(point, slotSpecular).a;
    surface.dielectricF0 = min(material.dielectricF0 * sampleSlot(point, slotSpecularColor).rgb, 1.0) * surface.dielectricF90;
    surface.transmission = has(featureTransmission) ? material.transmission * sampleSlot(point, slotTransmission).r : 0.0;
    surface.ior = material.ior;
    surface.volume = has(featureTransmission) && (material.flags & materialVolume) != 0U;
    surface.occlusion = mix(1.0, sampleSlot(point, slotOcclusion).r, material.occlusionStrength);
    surface.emission = material.emission * sampleSlot(point, slotEmission).rgb;

    if ((material.flags & materialUnlit) != 0U) {
        surface.emission = base.rgb;
        surface.baseColor = surface.dielectricF0 = vec3(0.0);
        surface.metallic = surface.dielectricF90 = 0.0;
    }
    return surface;
}

#endif
