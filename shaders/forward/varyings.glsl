// VARYING is `in` or `out`. The vectors are in world space, and those of the front face.
layout(location = 0) VARYING vec3 fromEye;
layout(location = 1) VARYING vec4 vertexPlane;  // see tangentPlane
layout(location = 2) VARYING vec4 vertexTangent;
layout(location = 3) VARYING vec4 vertexUvs;
layout(location = 4) VARYING vec4 vertexColor;
layout(location = 5) flat VARYING uint drawnMaterial;
layout(location = 6) flat VARYING uint shownProbe;
layout(location = 7) flat VARYING uint windingFlipped;
layout(location = 8) VARYING float cornerDistance;  // on a large triangle, far more than the fragment's own
