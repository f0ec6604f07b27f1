// A subgroup walks the BVH together. Its lanes share one list of tasks, and each takes a different one: a beam against
// a box, or a beam against a triangle. A beam is one thick ray that stands for the rays of all the lanes.
#ifndef WORKLIST_GLSL
#define WORKLIST_GLSL

#include "trace/bvh.glsl"

// A task is a link, without its leaf bit, above the number of a beam.
const uint beamBits = 4U;
const uint mostBeams = 1U << beamBits;

// Each subgroup has its share of all shared arrays. They are kept under 6 KiB, past which NVIDIA runs fewer workgroups at once.
const uint groupSize = tileSide * tileSide;
const uint tasksPerLane = 8U;
shared uint tasks[groupSize * tasksPerLane];  // nodes from the bottom, leaves from the top

uint lane;
uint laneCount;  // those that take tasks
uint firstLane;

// All lanes must call this, and all that follows, together. They come together again after a branch only because the
// pipeline asks for maximal reconvergence.
void joinSubgroup() {
    uvec4 present = subgroupBallot(true);
    uint share = groupSize / gl_NumSubgroups;
    lane = subgroupBallotExclusiveBitCount(present);
    laneCount = min(min(subgroupBallotBitCount(present), share), 32U);
    firstLane = gl_SubgroupID * share;
}

// The lanes are already in step. subgroupBarrier would do too, but lavapipe takes it for a workgroup's barrier.
void shareWrites() {
    subgroupMemoryBarrierShared();
}

// Gives every lane the value of the first one that waits, which then waits no more.
uint takeTurn(uint value, inout bool waits) {
    uint first = subgroupBallotFindLSB(subgroupBallot(waits));
    waits = waits && gl_SubgroupInvocationID != first;
    return subgroupShuffle(value, first);
}

uint taskOf(uint link, uint beam) {
    return link << beamBits | beam;
}

uint linkOf(uint task) {
    return task >> beamBits;
}

uint beamOf(uint task) {
    return task % mostBeams;
}

struct Worklist {
    uint nodes;
    uint leaves;
    int testsLeft;  // before the beams give way to single rays
};

uint nodeSlot(uint index) {
    return firstLane * tasksPerLane + index;
}

uint leafSlot(uint index) {
    return (firstLane + laneCount) * tasksPerLane - 1U - index;
}

bool isEmpty(Worklist work) {
    return work.nodes + work.leaves == 0U;
}

// The beams are too thick for the geometry, or the lanes too few for a node, and single rays must take over.
bool isOverwhelmed(Worklist work) {
    return work.nodes + work.leaves + laneCount > laneCount * tasksPerLane || work.testsLeft < 0 || laneCount < bvhWidth;
}

// Leaves wait until there are enough for all the lanes.
bool nodesAreNext(Worklist work) {
    return work.nodes > 0U && work.leaves < laneCount / bvhLeafItems;
}

void push(inout Worklist work, uint link, uint beam, bool pushes) {
    uvec4 nodes = subgroupBallot(pushes && !isLeaf(link));
    uvec4 leaves = subgroupBallot(pushes && isLeaf(link));
    uint nodeIndex = work.nodes + subgroupBallotExclusiveBitCount(nodes);
    uint leafIndex = work.leaves + subgroupBallotExclusiveBitCount(leaves);
    if (pushes) tasks[isLeaf(link) ? leafSlot(leafIndex) : nodeSlot(nodeIndex)] = taskOf(link, beam);
    work.nodes += subgroupBallotBitCount(nodes);
    work.leaves += subgroupBallotBitCount(leaves);
    shareWrites();
}

// Deals out the children of the latest nodes. A lane that gets none returns false, and is pointed at harmless ones.
bool takeChild(inout Worklist work, out uint child, out uint beam) {
    uint taken = min(work.nodes, laneCount / bvhWidth);
    work.nodes -= taken;
    bool takes = lane < taken * bvhWidth;
    uint task = takes ? tasks[nodeSlot(work.nodes + lane / bvhWidth)] : 0U;
    child = linkOf(task) + lane % bvhWidth;
    beam = beamOf(task);
    return takes;
}

// The same for the triangles of the latest leaves.
bool takeTriangle(inout Worklist work, out uint item, out uint beam) {
    uint taken = min(work.leaves, laneCount / bvhLeafItems);
    work.leaves -= taken;
    work.testsLeft -= int(taken / 2U);
    bool takes = lane < taken * bvhLeafItems;
    uint task = tasks[leafSlot(work.leaves + (takes ? lane / bvhLeafItems : 0U))];
    item = leafFirst(linkOf(task)) + lane % bvhLeafItems;
    takes = takes && item <= leafLast(linkOf(task));
    item = takes ? item : 0U;
    beam = beamOf(task);
    return takes;
}

// The tree over instances comes before the first mesh's.
bool holdsInstance(uint child, uint link) {
    return has(featureInstances) && isLeaf(link) && child < rootOf(0U);
}

float sumOfMagnitudes(vec3 v) {
    return abs(v.x) + abs(v.y) + abs(v.z);
}

#endif
