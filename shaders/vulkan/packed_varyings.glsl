// What a fragment needs to evaluate its material. VARYING is `in` or `out`.
layout(location = 0) flat VARYING uvec3 triangleInstanceMaterial;
layout(location = 1) VARYING vec3 fromEye;
layout(location = 2) VARYING vec4 plane;  // see tangentPlane
layout(location = 3) VARYING vec4 tangent;
layout(location = 4) VARYING Texturing texturing;
