#version 450
// Shades one layer of a ForwardList. The build defines CUT_OUT or BLENDED for those layers.

#include "forward/target.glsl"
#define VARYING in
#include "forward/varyings.glsl"

#ifdef CUBE_FACES
#define WIDEST_CASCADE_ONLY  // the others follow the camera, and a probe must not
#endif
#include "shading/shadow_maps.glsl"
#include "shading/direct_light.glsl"
#include "shading/debug_view.glsl"
#include "shading/probes.glsl"

layout(location = 0, index = 0) out vec4 color;
#ifdef BLENDED
layout(location = 0, index = 1) out vec4 keptOfBackground;
#endif

// Sixty-four units in the last place: interpolation rounds more often than a ray test.
const float offsetPerMagnitude = 1.0 / 262144.0;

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
    point.offset = offsetPerMagnitude * maxChannel(abs(point.position) + abs(fromEye));
    point.geometricNormal = (dot(plane, toViewer) >= 0.0) == seesFront() ? plane : -plane;
    point.normal = normalizeOr(vertexNormal, point.geometricNormal);
    point.tangent = vertexTangent;
    point.texturing = has(featureVertexExtras) ? Texturing(vertexUvs, vertexColor) : Texturing(vertexUvs.xyxy, vec4(1.0));
    point.uvsDx = sampleWidth() * dFdx(point.texturing.uvs);
    point.uvsDy = sampleWidth() * dFdy(point.texturing.uvs);
    return point;
}

bool isMaskedAway(SurfacePoint point) {
    return has(drawsProbe ? featureCutOuts : featurePrimaryCutOuts) && isCutOut(point.material, point.texturing);
}

void main() {
    vec3 toViewer = towardsViewer();
    SurfacePoint point = interpolatedPoint(toViewer);
    float footprint = sampleWidth() * length(dFdx(fromEye));
#if defined(CUT_OUT) || defined(BLENDED)
    if (isMaskedAway(point)) discard;
#endif
    Surface surface = evaluateMaterial(point, toViewer);
#if defined(CUT_OUT)
    if (surface.coverage < 0.999) discard;  // left to the blended layer
#elif defined(BLENDED)
    bool doubleSided = (materials[point.material].flags & materialDoubleSided) != 0U;
    if (surface.coverage == 0.0 || !(doubleSided || seesFront())) discard;
#endif

    Lobes lobes = lobesOf(surface);
    bool reflects = lobes.mirror || lobes.totalReflection;
    bool transmits = maxChannel(lobes.transmitted) > 0.0;
    vec3 radiance = diffuseSkyAndEmission(surface, lobes);
    if (!reflects) radiance += reflectedSky(surface, lobes);
    radiance += sceneByProbe(shownProbe, surface, lobes, reflects, transmits && surface.volume);
    Receiver receiver = receiverOf(surface, footprint);
    radiance += directLight(receiver, respondsToLights(receiver));

    float reflective = reflects || transmits ? 1.0 : 0.0;
#ifdef BLENDED
    vec3 through = 1.0 - surface.coverage + surface.coverage * (surface.volume ? vec3(0.0) : lobes.transmitted);
    color = surface.coverage * vec4(storedRadiance(radiance), drawsProbe ? 0.0 : reflective);
    keptOfBackground = vec4(through, drawsProbe ? 1.0 : 1.0 - surface.coverage);
#else
    float nearness = min(probeSet.probes[targetProbe].radius * gl_FragCoord.w, 1000.0);
    color = vec4(storedRadiance(radiance), drawsProbe ? nearness : reflective);
#endif
    if (drawsProbe || !showsFirstSurface()) return;
    color = vec4(debugColor(surface), 0.0);
#ifdef BLENDED
    keptOfBackground = vec4(0.0);
#endif
}
