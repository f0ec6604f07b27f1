#version 460
// Multiplies the terms by their signals, into the film.
#include "vulkan/bindings.glsl"

layout(local_size_x = tileSide, local_size_y = tileSide) in;

#include "shading/film.glsl"
#include "signals/images.glsl"

layout(binding = bindingFilm) uniform restrict writeonly image2D film;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!isOnScreen(pixel)) return;
    Terms terms = termsAt(pixel);
    vec3 reflection = splits(effectReflections) ? signalAt(effectReflections, pixel).rgb : vec3(0.0);
    imageStore(film, pixel, vec4(toFilm(composed(pixel, terms, reflection) / frame.exposure), terms.reflectiveShare));
}
