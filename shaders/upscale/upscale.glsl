// Scales the picture up by a Lanczos kernel that is stretched along edges, which keeps them free of stairs. The result
// stays within its four nearest texels, so nothing rings.
#include "shading/film.glsl"

layout(binding = bindingHistory) uniform sampler2D small;

layout(push_constant) uniform Upscaling {
    uvec2 outputSize;
};

// One bright texel would swamp its neighbours, so the filter works on colours compressed as for a display.
float exposureInFilm() {
    return frame.exposure / frame.filmScale;
}

vec4 compressedTexel(ivec2 texel) {
    vec4 stored = texelFetch(small, clamp(texel, ivec2(0), ivec2(frame.size) - 1), 0);
    vec3 color = min(stored.rgb * exposureInFilm(), largestSmallFloat);
    return vec4(color / (1.0 + max(color.r, max(color.g, color.b))), stored.a);
}

vec4 expanded(vec4 compressed) {
    float room = max(1.0 - max(compressed.r, max(compressed.g, compressed.b)), 1.0 / largestSmallFloat);
    return vec4(compressed.rgb / (room * exposureInFilm()), compressed.a);
}

// Lanczos's kernel of two lobes, near enough, by the square of the distance.
float kernelAt(float squared) {
    float window = max(1.0 - 0.25 * squared, 0.0);
    return (1.0 - squared) * window * window * window * (1.0 + 0.15 * squared);
}

vec4 upscaled(uvec2 pixel) {
    vec2 place = (vec2(pixel) + 0.5 - 0.5 * vec2(outputSize)) * float(frame.size.y) / float(outputSize.y) + 0.5 * vec2(frame.size) - 0.5;
    ivec2 corner = ivec2(floor(place)) - 1;
    vec2 blend = place - floor(place);
    vec4 texels[16];
    float lumas[16];
    [[unroll]] for (int i = 0; i < 16; ++i) {
        texels[i] = compressedTexel(corner + ivec2(i & 3, i >> 2));
        lumas[i] = sqrt(dot(texels[i].rgb, vec3(0.25, 0.5, 0.25)));
    }

    // The structure tensor of the middle four tells across which direction the picture changes, and how clearly.
    vec3 tensor = vec3(0.0);
    vec4 low = vec4(1.0), high = vec4(0.0);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        int at = 5 + (i & 1) + 4 * (i >> 1);
        vec2 gradient = vec2(lumas[at + 1] - lumas[at - 1], lumas[at + 4] - lumas[at - 4]);
        vec2 shares = mix(1.0 - blend, blend, vec2(i & 1, i >> 1));
        tensor += shares.x * shares.y * gradient.xxy * gradient.xyy;
        low = min(low, texels[at]);
        high = max(high, texels[at]);
    }
    vec2 doubled = vec2(tensor.x - tensor.z, 2.0 * tensor.y) / (tensor.x + tensor.z + 1e-4);  // at twice the edge's angle
    float clarity = length(doubled);

    const float stretch = 0.6;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    [[unroll]] for (int i = 0; i < 16; ++i) {
        vec2 offset = vec2(i & 3, i >> 2) - 1.0 - blend;
        float alongSquared = 0.5 * (clarity * dot(offset, offset) - dot(doubled, vec2(offset.x * offset.x - offset.y * offset.y, 2.0 * offset.x * offset.y)));
        float weight = kernelAt(dot(offset, offset) - stretch * alongSquared);
        sum += weight * texels[i];
        total += weight;
    }
    return expanded(clamp(sum / total, low, high));
}
