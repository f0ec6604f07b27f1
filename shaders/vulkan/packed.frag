#version 460

#include "vulkan/bindings.glsl"
#include "shading/cone.glsl"
#include "shading/packed_surface.glsl"
#define VARYING in
#include "vulkan/packed_varyings.glsl"

layout(location = 0) out uvec2 firstWords;
layout(location = 1) out uint lastWord;

void main() {
    // Screen y runs down, so this faces the viewer.
    vec3 facing = normalize(cross(normalize(dFdy(fromEye)), normalize(dFdx(fromEye))));
    vec3 front = gl_FrontFacing != isMirrored(triangleInstanceMaterial.y) ? facing : -facing;

    // The footprint that a ray would have, so that textures are filtered alike.
    vec3 direction = frame.orthographic != 0U ? frame.forward : normalize(fromEye);
    Cone cone = cameraCone(direction);
    float width = frame.orthographic != 0U ? cone.width : cone.spread * length(fromEye);
    mat2x4 uvSteps = mat2x4(dFdx(texturing.uvs), dFdy(texturing.uvs)) * footprintAxes(dFdx(fromEye), dFdy(fromEye), direction, width);
    SurfacePoint point = SurfacePoint(vec3(0.0), 0.0, front, normalizeOr(plane.xyz, front), tangent, texturing,
                                      uvSteps[0], uvSteps[1], triangleInstanceMaterial.z, bulgeOf(front, plane, fromEye));
#ifdef ALPHA_TEST
    if (isCutOut(point.material, texturing)) discard;
#endif
    Surface surface = evaluateMaterial(point, facing);
    uvec3 words = fitsPacked(surface) ? packSurface(surface, width) : uvec3(triangleInstanceMaterial.xy, 0U);
    firstWords = words.xy;
    lastWord = words.z;
}
