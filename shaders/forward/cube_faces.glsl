// The debug view that lays out the cube maps in rows, each as +X +Y +Z over -X -Y -Z.

uint probeCount() {
    if (reflectionChoice == reflectionsRays || reflectionChoice == reflectionsSky) return 0U;
    uint count = 0U;
    while (count < probeCapacity && probeSet.probes[count].radius > 0.0) ++count;
    return count;
}

vec3 cubeFacesAt(vec2 pixel) {
    const vec2 faces = vec2(3.0, 2.0);
    const float gap = 0.1;  // in faces
    vec2 size = vec2(frame.size);
    uint count = probeCount();
    if (count == 0U) return vec3(0.0);

    vec2 cells = vec2(1.0);
    float side = 0.0;
    for (uint columns = 1U; columns <= count; ++columns) {
        vec2 tried = vec2(columns, (count + columns - 1U) / columns);
        vec2 fitting = size / (tried * (faces + gap));
        if (min(fitting.x, fitting.y) > side) side = min(fitting.x, fitting.y), cells = tried;
    }
    vec2 place = (frame.firstPixel + pixel) / side + 0.5 * cells * (faces + gap);
    vec2 cell = floor(place / (faces + gap));
    vec2 inCell = place - cell * (faces + gap) - 0.5 * gap;
    if (cell != clamp(cell, vec2(0.0), cells - 1.0) || inCell != clamp(inCell, vec2(0.0), faces - 1e-4)) return vec3(0.0);
    uint probe = uint(cell.y * cells.x + cell.x);
    if (probe >= count) return vec3(0.0);
#ifdef OPENGL
    if (probe != targetProbe) discard;
#endif
    uint face = 2U * uint(inCell.x) + uint(inCell.y);
    vec3 direction = (vec4(2.0 * fract(inCell) - 1.0, 0.0, 1.0) * probeSet.clipFromProbe[face]).xyz;
    return probeTexel(probe, direction).rgb / probeSet.exposure;
}
