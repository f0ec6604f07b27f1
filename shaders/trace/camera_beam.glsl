// Finds a subgroup's first hits with one beam: the thin pyramid from the eye through its pixels. Only the few triangles
// that reach into it meet the lanes' own rays, so each ray gets the answer that it would get alone.
#include "trace/worklist.glsl"

const int cameraBeamTests = 96;  // of triangles. A beam that needs more is too thick for the geometry.

// At a view depth of 1. Distances along it are view depths too.
struct CameraBeam {
    vec3 axis;
    vec3 right;  // to its edge
    vec3 down;
    vec3 nearScale;  // turns a coordinate, mirrored so that the beam runs towards +, into the depth where it gets there
    vec3 farScale;   // the same for the depth where all of it is past; negative if part of it runs the other way
};

CameraBeam cameraBeamThrough(uvec2 pixel) {
    const float margin = 0.02;  // in pixels, for the rounding of the rays
    vec2 first = vec2(subgroupMin(pixel)), last = vec2(subgroupMax(pixel));
    vec2 middle = frame.firstPixel + 0.5 * (first + last), halfSize = 0.5 * (last - first) + margin;
    CameraBeam beam;
    beam.axis = frame.forward + middle.x * frame.right + middle.y * frame.down;
    beam.right = halfSize.x * frame.right;
    beam.down = halfSize.y * frame.down;
    vec3 spread = abs(beam.right) + abs(beam.down);
    beam.nearScale = 1.0 / (abs(beam.axis) + spread + 1e-20);
    beam.farScale = 1.0 / (abs(beam.axis) - spread - 1e-20);
    return beam;
}

bool entersBox(CameraBeam beam, BvhChild child, float farthest, out float entry) {
    vec3 center = mix(child.center - frame.eye, frame.eye - child.center, lessThan(beam.axis, vec3(0.0)));
    vec3 halfExtent = child.halfExtent + bvhPadding * abs(frame.eye);
    vec3 near = (center - halfExtent) * beam.nearScale, far = (center + halfExtent) * beam.farScale;
    bvec3 runsBothWays = lessThan(beam.farScale, vec3(0.0));
    near = mix(near, max(near, far), runsBothWays);
    far = mix(far, vec3(farAway), runsBothWays);
    entry = max(max(near.x, near.y), max(near.z, 0.0));
    return entry <= 1.000002 * min(min(far.x, far.y), min(far.z, farthest)) && child.halfExtent.x >= 0.0;
}

// By the planes through the eye and each edge. They stand a little wide, so that rounding hides no hit from the exact test.
bool mayShow(CameraBeam beam, BvhTriangle triangle) {
    mat3 corners = mat3(triangle.a - frame.eye, triangle.b - frame.eye, triangle.c - frame.eye);
    mat3 edges = mat3(triangle.b - triangle.a, triangle.c - triangle.b, triangle.a - triangle.c);
    vec3 magnitudes = max(abs(corners[0]), max(abs(corners[1]), abs(corners[2]))) + abs(frame.eye);
    float rounding = 2e-6 * sumOfMagnitudes(magnitudes) * sumOfMagnitudes(beam.axis);
    bool front = true, back = (triangle.triangleClass & triangleDoubleSided) != 0U;
    [[unroll]] for (int i = 0; i < 3; ++i) {
        vec3 normal = cross(corners[i], edges[i]);
        float width = abs(dot(normal, beam.right)) + abs(dot(normal, beam.down)) + rounding * sumOfMagnitudes(edges[i]);
        front = front && dot(normal, beam.axis) <= width;
        back = back && dot(normal, beam.axis) >= -width;
    }
    return front || back;
}

// The view depth past which no lane can find a closer hit. Positive floats sort as their bits do.
float farthestReach(Ray ray) {
    float depth = frame.nearPlane + ray.reach * dot(ray.direction, frame.forward);
    return 1.0001 * uintBitsToFloat(subgroupMax(floatBitsToUint(depth)));
}

// Returns false if it gave up, and the lanes must finish alone.
bool meetMergedGeometry(CameraBeam beam, inout Ray ray, bool cutOuts, inout Hit hit) {
    Worklist work = Worklist(0U, 0U, cameraBeamTests);
    float farthest = farAway, entry;
    push(work, rootOf(0U), 0U, lane == 0U);
    while (!isEmpty(work) && !isOverwhelmed(work)) {
        uint index, unused;
        if (nodesAreNext(work)) {
            bool takes = takeChild(work, index, unused);
            push(work, bvhChildren[index].link, 0U, entersBox(beam, bvhChildren[index], farthest, entry) && takes);
        } else {
            bool takes = takeTriangle(work, index, unused);
            for (bool waits = mayShow(beam, bvhTriangles[index]) && takes; subgroupAny(waits); --work.testsLeft) {
                meetTriangle(ray, planeOf(ray.direction), bvhTriangles[takeTurn(index, waits)], 0U, false, cutOuts, hit);
            }
            farthest = farthestReach(ray);
        }
    }
    return isEmpty(work);
}

// Lists the instances in the beam for the lanes to walk, the nearest first. If they are many, it lists their whole tree.
void listInstancesIn(CameraBeam beam, float farthest) {
    Worklist work = Worklist(0U, 0U, 0);
    uint found = 0U, room = min(laneCount, mostListedInstances);
    uint ownLink = 0U, ownEntry = 0U;  // lane i keeps the i-th that is found
    push(work, 0U, 0U, lane == 0U);
    while (!isEmpty(work) && !isOverwhelmed(work) && found <= room) {
        uint index, unused;
        float entry;
        bool enters = takeChild(work, index, unused);
        uint link = bvhChildren[index].link;
        enters = entersBox(beam, bvhChildren[index], farthest, entry) && enters;
        push(work, link, 0U, enters && !isLeaf(link));
        for (bool waits = enters && isLeaf(link); subgroupAny(waits); ++found) {
            bool waited = waits;
            uvec2 next = uvec2(takeTurn(link, waited), takeTurn(floatBitsToUint(entry), waits));
            if (lane == found) ownLink = next.x, ownEntry = next.y;
        }
    }
    if (!isEmpty(work) || found > room) {
        listAllInstances();
        return;
    }
    listNoInstances();
    for (bool waits = lane < found; subgroupAny(waits);) {
        bool isFarthest = subgroupMax(waits ? ownEntry : 0U) == ownEntry && waits, isLeft = isFarthest;
        listInstance(takeTurn(ownLink, isLeft));
        waits = waits && isLeft == isFarthest;
    }
}

// Leaves the closest hit that it has found, with the ray shortened to it, and returns what the lanes must still walk.
uint traceCameraBeam(inout Ray ray, uvec2 pixel, bool cutOuts, inout Hit hit) {
    if (frame.orthographic != 0U) return walkEverything;
    joinSubgroup();
    CameraBeam beam = cameraBeamThrough(pixel);
    if (!meetMergedGeometry(beam, ray, cutOuts, hit)) return walkEverything;
    if (has(featureInstances)) listInstancesIn(beam, farthestReach(ray));
    return walkListedInstances;
}
