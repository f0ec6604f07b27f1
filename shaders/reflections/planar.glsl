// Reads the picture that was drawn for a flat mirror. A point finds its mirror by its plane, so no mesh needs a mark.

bool liesIn(Surface surface, vec4 plane) {
    return abs(dot(plane, vec4(surface.position, 1.0))) < 1e-3 * distance(surface.position, frame.eye) &&
           dot(plane.xyz, surface.geometricNormal) > 0.998;
}

// Returns false if the point is in none of the mirrors, or is not seen straight from the camera.
bool planarRadiance(Surface surface, vec3 direction, inout vec3 radiance) {
    vec3 toEye = frame.eye - surface.position;
    if (dot(surface.toViewer, frame.orthographic != 0U ? -frame.forward : normalize(toEye)) < 0.99999) return false;
    uint mirror = 0U;
    while (mirror < mirrorSet.count && !liesIn(surface, mirrorSet.mirrors[mirror].plane)) ++mirror;
    if (mirror == mirrorSet.count) return false;

    // All along the true reflection lies at one pixel. For one that a normal map has turned, the distance is a guess.
    vec4 clip = mirrorSet.mirrors[mirror].clipFromWorld * vec4(surface.position + 0.25 * length(toEye) * direction, 1.0);
    vec4 drawn = mirrorSet.mirrors[mirror].drawn;
    vec2 uv = clamp(0.5 * clip.xy / max(clip.w, 1e-20) + 0.5, drawn.xy, drawn.zw);
    radiance = textureLod(mirrorImages[nonuniformEXT(mirror)], uv, 0.0).rgb / frame.exposure;
    return true;
}
