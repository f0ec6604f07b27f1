// Morphs and then skins vertices. The includer names the arrays: `rest`, `jobs`, `joints` and `morphs` to read, and
// `placedPositions` and `placedAttributes` to write.
#include "shading/octahedral.glsl"

layout(local_size_x = deformGroupSize) in;

vec4 rowOf(uint stream, uint vertex) {
    return stream == noStream ? vec4(0.0) : rest[stream + vertex];
}

// Multiply from the left.
mat3x4 blendedJoints(DeformJob job, uint vertex) {
    if (job.influenceSets == 0U) return mat3x4(1.0);
    mat3x4 sum = mat3x4(0.0);
    for (uint set = 0U; set < job.influenceSets; ++set) {
        uint row = job.influences + 2U * set * job.vertexCount + vertex;
        uvec4 numbers = job.firstJoint + uvec4(rest[row]);
        vec4 weights = rest[row + job.vertexCount];
        for (int i = 0; i < 4; ++i) {
            if (weights[i] == 0.0) continue;
            sum += weights[i] * mat3x4(joints[numbers[i]].rows[0], joints[numbers[i]].rows[1], joints[numbers[i]].rows[2]);
        }
    }
    return sum;
}

// A joint that is scaled to zero leaves no direction.
uint packDirectionOr(vec3 direction, vec3 fallback) {
    return packSnorm2x16(foldOctahedral(dot(abs(direction), vec3(1.0)) > 1e-30 ? direction : fallback));
}

void deformVertex(DeformJob job, uint vertex) {
    vec3 position = rowOf(job.positions, vertex).xyz;
    vec3 normal = rowOf(job.normals, vertex).xyz;
    vec4 tangent = rowOf(job.tangents, vertex);
    for (uint i = job.firstMorph; i < job.firstMorph + job.morphCount; ++i) {
        position += morphs[i].weight * rowOf(morphs[i].positions, vertex).xyz;
        normal += morphs[i].weight * rowOf(morphs[i].normals, vertex).xyz;
        tangent.xyz += morphs[i].weight * rowOf(morphs[i].tangents, vertex).xyz;
    }

    mat3x4 skin = blendedJoints(job, vertex);
    uint target = job.firstVertex + vertex;
    placedPositions[target].position = vec4(position, 1.0) * skin;

    // Unlike the inverse, the cofactors exist for a joint that flattens. Its determinant is then only rounding noise.
    mat3 linear = mat3(skin);
    mat3 cofactors = mat3(cross(linear[1], linear[2]), cross(linear[2], linear[0]), cross(linear[0], linear[1]));
    bool mirrors = dot(linear[0], cofactors[0]) < -1e-6 * length(linear[0]) * length(linear[1]) * length(linear[2]);
    if (job.normals != noStream) {
        placedAttributes[target].normal = packDirectionOr((mirrors ? -normal : normal) * cofactors, vec3(0.0, 0.0, 1.0));
    }
    if (job.tangents != noStream) {
        bool flipped = (tangent.w < 0.0) != mirrors;
        placedAttributes[target].tangent = (packDirectionOr(tangent.xyz * linear, vec3(1.0, 0.0, 0.0)) & ~1U) | uint(flipped);
    }
}

// Each row of workgroups takes a job.
void deformAll(uint jobCount) {
    for (uint index = gl_WorkGroupID.y; index < jobCount; index += gl_NumWorkGroups.y) {
        DeformJob job = jobs[min(index, jobCount - 1U)];  // lavapipe reads once more after the last round
        for (uint vertex = gl_GlobalInvocationID.x; vertex < job.vertexCount; vertex += gl_NumWorkGroups.x * deformGroupSize) {
            deformVertex(job, vertex);
        }
    }
}
