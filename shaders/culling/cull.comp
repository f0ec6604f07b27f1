#version 460
// Picks each item's level of detail, tests it, and lists a block's survivors in their order.
#define ARGUMENTS CullArguments
#include "culling/arguments.glsl"
#include "culling/visibility.glsl"
#include "probe_layout.h"

ARRAY_OF(Cluster, 16);
ARRAY_OF(CullRun, 16);
ARRAY_OF(CullView, 16);
ARRAY_OF(Instance, 16);
ARRAY_OF(MeshBounds, 16);

#define clusters ClusterArray(arguments.clusters).at
#define instances InstanceArray(arguments.instances).at
#define runs CullRunArray(arguments.runs).at
#define views CullViewArray(arguments.views).at
#define wasVisible Writableuint(arguments.wasVisible).at
#define drawnEarly Writableuint(arguments.drawnEarly).at

#define lane gl_LocalInvocationIndex

const uint blockWords = cullBlockSize / 32U;

shared uint visibleBits[blockWords];
shared uint firstBits[blockWords];   // of the items that start a draw
shared uvec2 endings[cullBlockSize];  // each item's instance and the triangle after its last, or 0 if it is dropped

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
    CullView view = views[ownRow + face];
    uint instance = drawn % (1U << drawFaceShift);
    mat4x3 worldFromObject = transpose(mat3x4(instances[instance].worldFromObject[0], instances[instance].worldFromObject[1],
                                              instances[instance].worldFromObject[2]));

    if (view.errorPerDepth > 0.0) {
        vec4 object = vec4(clusters[cluster].objectCenter, clusters[cluster].objectRadius);
        if (clusters[cluster].deforms != 0U) {
            MeshBounds bounds = MeshBoundsArray(arguments.meshBounds).at[instances[instance].mesh];
            object = vec4(bounds.center.xyz, length(bounds.halfExtent.xyz));
        }
        float allowed = allowedError(object.xyz, object.w, worldFromObject, view);
        while (clusters[cluster].coarserError < min(allowed, noRange)) cluster = clusters[cluster].coarser;
    }
    if (clusters[cluster].triangleCount == 0U) return false;

    OrientedBox box = OrientedBox(worldFromObject * vec4(clusters[cluster].center, 1.0), mat3(worldFromObject));
    float rounding = 2.0 * bvhPadding * (length(box.center) + length(worldFromObject[3]));
    for (int i = 0; i < 3; ++i) box.halfAxes[i] *= clusters[cluster].halfExtent[i] + rounding / length(box.halfAxes[i]);
    return mayShow(box, view, ownRow + face, arguments.phase == cullLate || arguments.phase == cullOver);
}

uint ownBit() {
    return 1U << lane % 32U;
}

uint wordInHistory(uint word) {
    return (views[ownRow].history * gl_NumWorkGroups.x + ownBlock) * blockWords + word;
}

uint wordInRow(uint word) {
    return inOwnRow(ownBlock) * blockWords + word;
}

// Has no triangles, if the item is dropped.
Survivor cullOwnItem() {
    const Survivor dropped = Survivor(0U, 0U, 0U);
    CullBatch batch = batches[ownBatch()];
    uint item = (ownBlock - batch.firstBlock) * cullBlockSize + lane;
    if (item >= batch.itemCount || ownBlock < arguments.firstBlock || ownBlock >= arguments.endBlock) return dropped;
    if (arguments.phase == cullEarly && (wasVisible[wordInHistory(lane / 32U)] & ownBit()) == 0U) return dropped;

    CullRun run = runOf(batch, item);
    uint index = item - run.firstItem;
    uint cluster = run.firstCluster + index % run.clusterCount;
    uint instance = run.firstInstance + index / run.clusterCount;
    if (!isVisible(cluster, instance)) return dropped;
    atomicOr(visibleBits[lane / 32U], ownBit());
    if (arguments.phase == cullLate && (drawnEarly[wordInRow(lane / 32U)] & ownBit()) != 0U) return dropped;
    return Survivor(clusters[cluster].firstTriangle, clusters[cluster].triangleCount, instance);
}

bool startsDraw(uint item) {
    return (firstBits[item / 32U] >> item % 32U & 1U) != 0U;
}

void main() {
    if (lane < blockWords) visibleBits[lane] = firstBits[lane] = 0U;
    barrier();

    Survivor own = cullOwnItem();
    endings[lane] = uvec2(own.instance, own.firstTriangle + own.triangleCount);
    barrier();

    if (lane < blockWords && arguments.phase == cullEarly) drawnEarly[wordInRow(lane)] = visibleBits[lane];
    if (lane < blockWords && arguments.phase == cullLate) wasVisible[wordInHistory(lane)] = visibleBits[lane];
    // Neighbours share a draw, as each draw has a cost of its own.
    bool continues = lane > 0U && own.firstTriangle > 0U && endings[max(lane, 1U) - 1U] == uvec2(own.instance, own.firstTriangle);
    bool starts = own.triangleCount > 0U && !continues;
    if (starts) atomicOr(firstBits[lane / 32U], ownBit());
    barrier();

    uint before = bitCount(firstBits[lane / 32U] & ownBit() - 1U);
    for (uint word = 0U; word < lane / 32U; ++word) before += bitCount(firstBits[word]);
    if (lane == cullBlockSize - 1U) blockCounts[inOwnRow(ownBlock)] = before + uint(starts);
    if (!starts) return;

    uint last = lane;
    while (last + 1U < cullBlockSize && endings[last + 1U].y != 0U && !startsDraw(last + 1U)) ++last;
    uint slot = inOwnRow(ownBlock) * cullBlockSize + before;
    survivors[slot].firstTriangle = own.firstTriangle;
    survivors[slot].triangleCount = endings[last].y - own.firstTriangle;
    survivors[slot].instance = own.instance;
}
