#version 460

#include "vulkan/arrays.glsl"
#include "deform_layout.h"

layout(push_constant) uniform Arguments {
    DeformArguments arguments;
};

ARRAY_OF(vec4, 16);
ARRAY_OF(DeformJob, 16);
ARRAY_OF(Joint, 16);
ARRAY_OF(Morph, 16);
WRITABLE_ARRAY_OF(VertexPosition, 16);
WRITABLE_ARRAY_OF(VertexAttributes, 16);

#define rest vec4Array(arguments.rest).at
#define jobs DeformJobArray(arguments.jobs).at
#define joints JointArray(arguments.joints).at
#define morphs MorphArray(arguments.morphs).at
#define placedPositions WritableVertexPosition(arguments.positions).at
#define placedAttributes WritableVertexAttributes(arguments.attributes).at

#include "deform/deform.glsl"

void main() {
    deformAll(arguments.jobCount);
}
