#version 460
// Picks each item's level of detail, tests it, and lists a block's survivors in their order.
#include "culling/arguments.glsl"
#include "culling/visibility.glsl"
#include "probe_layout.h"

ARRAY_OF(CullRun, 16);
ARRAY_OF(CullView, 16);
ARRAY_OF(Instance, 16);
ARRAY_OF(MeshBounds, 16);

#define instances InstanceArray(arguments.instances).at
#define runs CullRunArray(arguments.runs).at
#define wasVisible Writableuint(arguments.wasVisible).at

shared uint survivorBits[cullBlockSize / 32U];

CullRun runOf(CullBatch batch, uint item) {
    uint low = batch.firstRun;
    for (uint high = low + batch.runCount; high - low > 1U;) {
        uint middle = (low + high) / 2U;
        if (runs[middle].firstItem <= item) low = middle; else high = middle;
    }
    return runs[low];
}

// In the mesh's units. The CPU does the same in src/pack/culling.cpp.
float allowedError(vec3 center, float radius, mat4x3 worldFromObject, CullView view) {
    float scale = max(length(worldFromObject[0]), max(length(worldFromObject[1]), length(worldFromObject[2])));
    vec4 depthRow = transpose(view.clipFromWorld)[3];
    float nearest = dot(depthRow, vec4(worldFromObject * vec4(center, 1.0), 1.0)) - length(depthRow.xyz) * scale * radius;
    return view.errorPerDepth * nearest / scale;
}

// Leaves `cluster` at its level of detail.
bool isVisible(inout uint cluster, uint drawn) {
    uint face = bitfieldExtract(drawn, int(drawFaceShift), int(drawProbeShift - drawFaceShift));
    CullView view = CullViewArray(arguments.views).at[ownRow + face];
    uint instance = drawn % (1U << drawFaceShift);
    mat4x3 worldFromObject = transpose(mat3x4(instances[instance].worldFromObject[0], instances[instance].worldFromObject[1],
                                              instances[instance].worldFromObject[2]));

    bool deforms = clusters[cluster].deforms != 0U;
    MeshBounds bounds;
    if (deforms) bounds = MeshBoundsArray(arguments.meshBounds).at[instances[instance].mesh];
    if (view.errorPerDepth > 0.0) {
        float allowed = deforms ? allowedError(bounds.center.xyz, length(bounds.halfExtent.xyz), worldFromObject, view)
                                : allowedError(clusters[cluster].objectCenter, clusters[cluster].objectRadius, worldFromObject, view);
        while (clusters[cluster].coarserError < min(allowed, noRange)) cluster = clusters[cluster].coarser;
    }
    if (clusters[cluster].triangleCount == 0U) return false;
    if (!deforms) bounds = MeshBounds(vec4(clusters[cluster].center, 0.0), vec4(clusters[cluster].halfExtent, 0.0));

    OrientedBox box = OrientedBox(worldFromObject * vec4(bounds.center.xyz, 1.0), mat3(worldFromObject));
    float rounding = 2.0 * bvhPadding * (length(box.center) + length(worldFromObject[3]));
    for (int i = 0; i < 3; ++i) box.halfAxes[i] *= bounds.halfExtent[i] + rounding / length(box.halfAxes[i]);
    return mayShow(box, view, arguments.phase == cullLate);
}

void main() {
    uint lane = gl_LocalInvocationIndex;
    if (lane < survivorBits.length()) survivorBits[lane] = 0U;
    barrier();

    CullBatch batch = batches[ownBatch()];
    uint item = (ownBlock - batch.firstBlock) * cullBlockSize + lane;
    uvec2 clusterAndInstance;
    bool survives = item < batch.itemCount;
    if (survives) {
        CullRun run = runOf(batch, item);
        uint index = item - run.firstItem;
        clusterAndInstance = uvec2(run.firstCluster + index % run.clusterCount, run.firstInstance + index / run.clusterCount);
        bool drawnEarly = arguments.phase == cullWithoutOcclusion || wasVisible[gl_GlobalInvocationID.x] != 0U;
        bool late = arguments.phase == cullLate;
        bool visible = (late || drawnEarly) && isVisible(clusterAndInstance.x, clusterAndInstance.y);
        if (late) wasVisible[gl_GlobalInvocationID.x] = uint(visible);
        survives = visible && drawnEarly != late;
    }
    if (survives) atomicOr(survivorBits[lane / 32U], 1U << lane % 32U);
    barrier();

    uint before = bitCount(survivorBits[lane / 32U] & (1U << lane % 32U) - 1U);
    for (uint word = 0U; word < lane / 32U; ++word) before += bitCount(survivorBits[word]);
    if (survives) survivors[inOwnRow(ownBlock) * cullBlockSize + before] = clusterAndInstance;
    if (lane == cullBlockSize - 1U) blockCounts[inOwnRow(ownBlock)] = before + uint(survives);
}
