// Motion vectors, for the camera, for bodies and for skins.
#include "signals/guide.glsl"
#include "trace/ray.glsl"

// The point's place in the last frame. Adding the step to `position` keeps a still point exactly where it is.
vec3 pastPosition(Hit hit, vec3 position) {
    if (!isPlaced(hit.instance)) return position;
    uvec3 corners = cornersOf(hit.triangle);
    VertexPositionArray past = VertexPositionArray(addresses.pastPositions);
    vec3 weights = vec3(1.0 - hit.barycentrics.x - hit.barycentrics.y, hit.barycentrics);
    vec3 now = mat3(positions[corners.x].position, positions[corners.y].position, positions[corners.z].position) * weights;
    vec3 then = mat3(past.at[corners.x].position, past.at[corners.y].position, past.at[corners.z].position) * weights;
    InstanceArray placings = InstanceArray(addresses.pastInstances);
    mat3x4 pastWorldFromObject;
    for (int row = 0; row < 3; ++row) pastWorldFromObject[row] = placings.at[hit.instance].worldFromObject[row];
    return position + (vec4(then, 1.0) * pastWorldFromObject - worldPoint(hit.instance, now));
}

vec4 motionOf(Hit hit, vec3 position) {
    vec4 now = frame.clipFromWorld * vec4(position, 1.0);
    vec4 then = frame.pastClipFromWorld * vec4(pastPosition(hit, position), 1.0);
    const float offScreen = 60000.0;
    if (frame.hasPast == 0U || then.w <= 0.0) return vec4(offScreen);
    return clamp(vec4(pixelOf(then) - pixelOf(now), then.w / now.w - 1.0, 0.0), -offScreen, offScreen);
}
