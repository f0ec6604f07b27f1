// The volumes that a ray is inside. They may nest, as ice does in water, or overlap, as a drink does its glass.
#include "shading/material.glsl"

// Materials, the latest entered first. That one is the ray's medium.
#define Media uvec3

const uint materialBits = 20U;
const uint air = (1U << materialBits) - 1U;

bool isInsideVolume(Media media) {
    return has(featureTransmission) && media.x != air;
}

// The volume that a ray leaves need not be the last that it entered.
Media beyond(Surface surface, Media media) {
    if (!surface.backFace) return Media(surface.material, media.xy);
    if (surface.material != media.x && surface.material == media.y) return Media(media.xz, air);
    return Media(surface.material != media.x && surface.material == media.z ? media.xy : media.yz, air);
}

float iorOf(Media media) {
    return media.x == air ? 1.0 : materials[media.x].ior;
}

float reflectanceHeadOn(float ior) {
    float amplitude = (ior - 1.0) / (ior + 1.0);
    return amplitude * amplitude;
}

// A material describes its boundary with air. This makes it the boundary between the media on its two sides.
void immerse(inout Surface surface, Media media) {
    float before = iorOf(media), after = iorOf(beyond(surface, media));
    float ior = surface.backFace ? before / after : after / before;
    float inAir = reflectanceHeadOn(surface.ior), immersed = reflectanceHeadOn(ior);
    vec3 tint = inAir > 1e-6 ? surface.dielectricF0 / inAir : vec3(surface.dielectricF90);
    surface.ior = ior;
    surface.dielectricF0 = min(tint * immersed, 1.0);
    surface.dielectricF90 *= min(1000.0 * immersed, 1.0);  // between like media, not even a grazing ray reflects
}

uvec2 packMedia(Media media) {
    return uvec2(media.x | media.z << materialBits, media.y | media.z >> (32U - materialBits) << materialBits);
}

Media unpackMedia(uvec2 words) {
    return Media(words.x, words.y, words.x >> materialBits | words.y >> materialBits << (32U - materialBits)) & air;
}
