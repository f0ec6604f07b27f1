#version 450
// Cuts out the depth of MASK and BLEND, ahead of shading that is too dear to spend on hidden fragments.

#include "forward/target.glsl"
#include "forward/fragment.glsl"

void main() {
    vec3 toViewer = towardsViewer();
    SurfacePoint point = interpolatedPoint(toViewer);
    if (isMaskedAway(point) || evaluateMaterial(point, toViewer).coverage < fullCoverage) discard;
}
