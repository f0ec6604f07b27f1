#version 460
// Enlarges a picture, and maps its radiance to sRGB as toneMap does.
#extension GL_EXT_buffer_reference : require

// A buffer and not an image, since not every GPU filters 32-bit floats.
layout(buffer_reference, std430, buffer_reference_align = 16) restrict readonly buffer Texels {
    vec4 at[];
};

layout(push_constant) uniform Picture {
    Texels texels;
    uvec2 size;
    vec2 corner;  // in the window
    float texelsPerPixel;
    float gain;
};

layout(location = 0) out vec4 color;

vec3 exposed(ivec2 texel) {
    uvec2 inside = uvec2(clamp(texel, ivec2(0), ivec2(size) - 1));
    vec3 radiance = gain * texels.at[inside.y * size.x + inside.x].rgb;
    return mix(vec3(0.0), min(radiance, 1e9), greaterThan(radiance, vec3(0.0)));
}

vec3 filtered(vec2 place) {
    if (texelsPerPixel == 1.0) return exposed(ivec2(place));
    ivec2 first = ivec2(floor(place - 0.5));
    vec2 share = fract(place - 0.5);
    return mix(mix(exposed(first), exposed(first + ivec2(1, 0)), share.x),
               mix(exposed(first + ivec2(0, 1)), exposed(first + 1), share.x), share.y);
}

vec3 pbrNeutral(vec3 linear) {
    const float haze = 0.04, shoulder = 0.8 - haze, headroom = 1.0 - shoulder, desaturation = 0.15;
    float darkest = min(linear.r, min(linear.g, linear.b));
    linear -= darkest < 2.0 * haze ? darkest - darkest * darkest / (4.0 * haze) : haze;
    float peak = max(linear.r, max(linear.g, linear.b));
    if (peak < shoulder) return linear;
    float compressed = 1.0 - headroom * headroom / (peak + headroom - shoulder);
    return mix(vec3(compressed), linear * (compressed / peak), 1.0 / (desaturation * (peak - compressed) + 1.0));
}

vec3 encodeSrgb(vec3 linear) {
    return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 12.92 * linear, lessThanEqual(linear, vec3(0.0031308)));
}

void main() {
    color = vec4(encodeSrgb(pbrNeutral(filtered((gl_FragCoord.xy - corner) * texelsPerPixel))), 1.0);
}
