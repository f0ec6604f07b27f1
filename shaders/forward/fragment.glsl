// The point on a surface that a forward fragment stands for.
#include "shading/brdf.glsl"
#define VARYING in
#include "forward/varyings.glsl"

vec3 towardsViewer() {
    return !drawsProbe && frame.orthographic != 0U ? -frame.forward : -normalize(fromEye);
}

bool seesFront() {
    return gl_FrontFacing != (windingFlipped != 0U);
}

SurfacePoint interpolatedPoint(vec3 toViewer) {
    vec3 plane = normalizeOr(cross(dFdx(fromEye), dFdy(fromEye)), toViewer);
    SurfacePoint point;
    point.material = drawnMaterial;
    point.position = targetEye() + fromEye;
    // Interpolation rounds more than a ray test. Shadow maps lift their lookups by themselves.
    point.offset = has(featureRays) ? clearance(plane, abs(point.position), 4.0 * cornerDistance) : 0.0;
    point.geometricNormal = (dot(plane, toViewer) >= 0.0) == seesFront() ? plane : -plane;
    point.normal = normalizeOr(vertexPlane.xyz, point.geometricNormal);
    point.bulge = bulgeOf(point.geometricNormal, vertexPlane, fromEye);
    point.tangent = vertexTangent;
    point.texturing = has(featureVertexExtras) ? Texturing(vertexUvs, vertexColor) : Texturing(vertexUvs.xyxy, vec4(1.0));
    point.uvsDx = sampleWidth() * dFdx(point.texturing.uvs);
    point.uvsDy = sampleWidth() * dFdy(point.texturing.uvs);
    return point;
}

bool isMaskedAway(SurfacePoint point) {
    return has(drawsProbe ? featureCutOuts : featurePrimaryCutOuts) && isCutOut(point.material, point.texturing);
}

// BLEND takes part in the depth buffer only where it is this opaque. The rest is left to the blended layer.
const float fullCoverage = 0.999;
