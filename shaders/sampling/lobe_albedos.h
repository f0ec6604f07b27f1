// The shape of the table of the GGX lobe's integrals, for C++ and GLSL. Its rows run over the roughness, and its columns
// over the square root of the view's cosine, both from 0 to 1.
#ifndef RAYGAUGE_LOBE_ALBEDOS_H
#define RAYGAUGE_LOBE_ALBEDOS_H

const uint albedoColumns = 48U;
const uint albedoRows = 48U;
const float lowestViewCosine = 1e-3F;

#endif
