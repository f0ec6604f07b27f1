// What a fragment needs for an alpha test. VARYING is `in` or `out`.
#include "shading/alpha.glsl"

#ifdef ALPHA_TEST
layout(location = 1) flat VARYING uint material;
layout(location = 2) VARYING Texturing texturing;
#endif
