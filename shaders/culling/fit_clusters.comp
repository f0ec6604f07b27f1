#version 460
// Fits the boxes of clusters to their vertices, after those have been deformed. A workgroup takes one cluster.
#include "vulkan/arrays.glsl"
#include "cull_layout.h"

layout(local_size_x = cullBlockSize) in;

layout(push_constant) uniform Arguments {
    FitClustersArguments arguments;
};

ARRAY_OF(uint, 4);
ARRAY_OF(VertexPosition, 16);
WRITABLE_ARRAY_OF(Cluster, 16);

#define clusters WritableCluster(arguments.clusters).at

shared vec3 lows[cullBlockSize];
shared vec3 highs[cullBlockSize];

void main() {
    uint lane = gl_LocalInvocationIndex;
    uint cluster = uintArray(arguments.fitted).at[min(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x, arguments.count - 1U)];
    uint first = 3U * clusters[cluster].firstTriangle;
    vec3 low = vec3(noRange), high = vec3(-noRange);
    for (uint corner = lane; corner < 3U * clusters[cluster].triangleCount; corner += cullBlockSize) {
        uint vertex = uintArray(arguments.indices).at[first + min(corner, 3U * clusters[cluster].triangleCount - 1U)];
        vec3 position = VertexPositionArray(arguments.positions).at[vertex].position;
        low = min(low, position);
        high = max(high, position);
    }
    for (uint step = cullBlockSize / 2U; step > 0U; step /= 2U) {
        lows[lane] = low;
        highs[lane] = high;
        barrier();
        low = min(low, lows[lane ^ step]);
        high = max(high, highs[lane ^ step]);
        barrier();
    }
    if (lane != 0U) return;
    clusters[cluster].center = 0.5 * (low + high);
    clusters[cluster].halfExtent = 0.5 * (high - low);
}
