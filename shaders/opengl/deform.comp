#version 450

#include "deform_layout.h"
#include "opengl/units.h"

layout(location = 0) uniform uint jobCount;

#define ARRAY_OF(access, Type, name, storage) \
    layout(std430, binding = storage) restrict access buffer name##Block { \
        Type name[]; \
    }

ARRAY_OF(readonly, vec4, rest, storageRest);
ARRAY_OF(readonly, DeformJob, jobs, storageDeformJobs);
ARRAY_OF(readonly, Joint, joints, storageJoints);
ARRAY_OF(readonly, Morph, morphs, storageMorphs);
ARRAY_OF(writeonly, VertexPosition, placedPositions, storagePositions);
ARRAY_OF(writeonly, VertexAttributes, placedAttributes, storageAttributes);

#include "deform/deform.glsl"

void main() {
    deformAll(jobCount);
}
