// glTF's metallic-roughness model: under one light, and integrated over the sky.
#ifndef BRDF_GLSL
#define BRDF_GLSL

#include "shading/material.glsl"

const float pi = 3.14159265358979;

// Below this GGX alpha, a point light's highlight is far smaller than a pixel and would only flicker.
const float sharpestHighlight = 1e-3;

float maxChannel(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

float schlickWeight(float cosine) {
    float x = clamp(1.0 - cosine, 0.0, 1.0);
    return x * x * (x * x) * x;
}

// The little of a surface that lights need. It stays in registers while shadow rays are traced.
struct Receiver {
    vec3 position;
    float offset;
    vec3 geometricNormal;
    float footprint;  // of the pixel, in metres
    vec3 normal;
    Bulge bulge;
    vec3 toViewer;
    vec3 diffuse;
    float diffuseGrazingLoss;
    vec3 f0;
    float f90;
    float alphaSquared;
};

Receiver receiverOf(Surface surface, float footprint) {
    float alpha = surface.roughness * surface.roughness;
    float dielectricF0 = min(maxChannel(surface.dielectricF0), 0.999);
    float highlight = alpha < sharpestHighlight ? 0.0 : 1.0;
    vec3 albedo = surface.baseColor * (1.0 - surface.metallic) * (1.0 - surface.transmission);
    return Receiver(surface.position, surface.offset, surface.geometricNormal, footprint, surface.normal, surface.bulge,
                    surface.toViewer,
                    albedo * (1.0 - dielectricF0) / pi,
                    (surface.dielectricF90 - dielectricF0) / (1.0 - dielectricF0),
                    highlight * mix(surface.dielectricF0, surface.baseColor, surface.metallic),
                    highlight * mix(surface.dielectricF90, 1.0, surface.metallic),
                    max(alpha * alpha, sharpestHighlight * sharpestHighlight));
}

bool respondsToLights(Receiver receiver) {
    return maxChannel(receiver.diffuse) > 0.0 || receiver.f90 > 0.0;
}

// The BRDF times the cosine.
vec3 reflectance(Receiver receiver, vec3 toLight) {
    vec3 halfway = normalizeOr(toLight + receiver.toViewer, receiver.normal);
    float nl = max(dot(receiver.normal, toLight), 0.0);
    float nv = max(dot(receiver.normal, receiver.toViewer), 1e-4);
    float nh = max(dot(receiver.normal, halfway), 0.0);
    float grazing = schlickWeight(dot(toLight, halfway));

    float a2 = receiver.alphaSquared;
    float spread = max(1.0 - nh * nh, 0.0) + nh * nh * a2;
    float distribution = a2 / (pi * spread * spread);
    float visibility = 0.5 / (nl * sqrt(mix(nv * nv, 1.0, a2)) + nv * sqrt(mix(nl * nl, 1.0, a2)));
    vec3 fresnel = mix(receiver.f0, vec3(receiver.f90), grazing);
    return nl * (receiver.diffuse * (1.0 - receiver.diffuseGrazingLoss * grazing) + fresnel * (distribution * visibility));
}

// How a surface shares out what it is seen to return. For a white surface the three add up to 1.
struct Lobes {
    vec3 diffuse;
    vec3 reflected;
    vec3 transmitted;
    vec3 reflectedDirection;
    vec3 transmittedDirection;
    bool mirror;           // the reflection shows the scene, and not the sky
    bool totalReflection;  // all that would be transmitted is reflected
};

// The lobe's albedo is f0 * x + f90 * y. The rough case is Karis's fit from "Physically Based Shading on Mobile".
vec2 specularAlbedo(float cosine, float roughness, bool mirror) {
    if (mirror) return vec2(1.0 - schlickWeight(cosine), schlickWeight(cosine));
    vec4 r = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float edge = min(r.x * r.x, exp2(-9.28 * cosine)) * r.x + r.y;
    return max(vec2(-1.04, 1.04) * edge + r.zw, 0.0);
}

// Puts back the energy that a single-scattering lobe loses.
vec3 withMultipleScattering(vec2 albedo, vec3 f0, float f90) {
    return min((f0 * albedo.x + f90 * albedo.y) * (1.0 + f0 * (1.0 / (albedo.x + albedo.y) - 1.0)), 1.0);
}

// A shading normal can send a ray to the wrong side of the triangle.
vec3 keepOnSide(vec3 direction, vec3 normal) {
    return direction - 2.0 * min(dot(direction, normal), 0.0) * normal;
}

Lobes lobesOf(Surface surface) {
    Lobes lobes;
    lobes.mirror = has(featureMirrors) && surface.roughness <= frame.mirrorRoughness;
    lobes.reflectedDirection = keepOnSide(reflect(-surface.toViewer, surface.normal), surface.geometricNormal);
    lobes.transmittedDirection = -surface.toViewer;
    lobes.totalReflection = false;

    float cosine = clamp(dot(surface.normal, surface.toViewer), 0.0, 1.0);
    vec3 tint = surface.baseColor;
    if (surface.volume && surface.transmission > 0.0) {
        float eta = surface.backFace ? surface.ior : 1.0 / surface.ior;
        vec3 refracted = refract(-surface.toViewer, surface.normal, eta);
        lobes.totalReflection = refracted == vec3(0.0);
        lobes.transmittedDirection = keepOnSide(refracted, -surface.geometricNormal);
        if (eta > 1.0) cosine = abs(dot(refracted, surface.normal));  // Schlick's form wants the angle in the thinner medium
        if (surface.backFace) tint = vec3(1.0);                       // the ray was tinted on its way in
    }

    vec2 albedo = specularAlbedo(cosine, surface.roughness, lobes.mirror);
    vec3 dielectric = withMultipleScattering(albedo, surface.dielectricF0, surface.dielectricF90);
    float entering = (1.0 - surface.metallic) * (1.0 - maxChannel(dielectric));
    lobes.reflected = mix(dielectric, withMultipleScattering(albedo, surface.baseColor, 1.0), surface.metallic);
    lobes.diffuse = entering * (1.0 - surface.transmission) * surface.baseColor;
    lobes.transmitted = entering * surface.transmission * tint;
    if (lobes.totalReflection) {
        lobes.reflected += lobes.transmitted;
        lobes.transmitted = vec3(0.0);
    }
    lobes.mirror = lobes.mirror && maxChannel(lobes.reflected) > 0.0;
    return lobes;
}

#endif
