#include "prepare/bvh_builder.hpp"

#include RAYGAUGE_EMBREE_HEADER

#include <algorithm>
#include <new>

#include "raygauge/error.hpp"

namespace raygauge {
namespace {

constexpr float triangleCost = 1.0F;  // against 1 for a node
constexpr double splitAllowance = 1.3;

using CornerSource = std::function<TriangleCorners(uint32_t)>;

struct BuildNode {
    uint32_t childCount = 0;  // 0 in a leaf
    uint32_t itemCount = 0;
    std::array<const BuildNode*, shader::bvhWidth> children{};
    std::array<Box, shader::bvhWidth> bounds;
    std::array<uint32_t, shader::bvhLeafItems> items{};
};

template <typename Bounds>
Box boxOf(const Bounds& b) {
    return {{b.lower_x, b.lower_y, b.lower_z}, {b.upper_x, b.upper_y, b.upper_z}};
}

template <typename Bounds>
void assign(Bounds& out, const Box& box) {
    out.lower_x = box.min.x, out.lower_y = box.min.y, out.lower_z = box.min.z;
    out.upper_x = box.max.x, out.upper_y = box.max.y, out.upper_z = box.max.z;
}

BuildNode* allocateNode(RTCThreadLocalAllocator allocator) {
    return new (rtcThreadLocalAlloc(allocator, sizeof(BuildNode), alignof(BuildNode))) BuildNode;
}

void splitTriangle(const RTCBuildPrimitive* primitive, unsigned dimension, float plane, RTCBounds* left,
                   RTCBounds* right, void* source) {
    const TriangleCorners corners = (*static_cast<const CornerSource*>(source))(primitive->primID);
    const auto axis = static_cast<int>(dimension);
    Box below;
    Box above;
    for (size_t i = 0; i < 3; ++i) {
        const glm::dvec3 from = corners[i];
        const glm::dvec3 to = corners[(i + 1) % 3];
        if (from[axis] <= plane) below.grow(corners[i]);
        if (from[axis] >= plane) above.grow(corners[i]);
        if ((from[axis] - plane) * (to[axis] - plane) < 0.0) {
            const glm::vec3 crossing(from + (to - from) * ((plane - from[axis]) / (to[axis] - from[axis])));
            below.grow(crossing);
            above.grow(crossing);
        }
    }
    const Box whole = boxOf(*primitive);
    assign(*left, {glm::max(below.min, whole.min), glm::min(below.max, whole.max)});
    assign(*right, {glm::max(above.min, whole.min), glm::min(above.max, whole.max)});
}

RTCBuildArguments buildArguments(uint32_t maxLeafItems) {
    RTCBuildArguments arguments = rtcDefaultBuildArguments();
    arguments.maxBranchingFactor = shader::bvhWidth;
    arguments.maxDepth = 64;
    arguments.maxLeafSize = maxLeafItems;
    arguments.intersectionCost = triangleCost;
    arguments.createNode = [](RTCThreadLocalAllocator allocator, unsigned count, void*) -> void* {
        BuildNode* node = allocateNode(allocator);
        node->childCount = count;
        return node;
    };
    arguments.setNodeChildren = [](void* node, void** children, unsigned count, void*) {
        for (size_t i = 0; i < count; ++i)
            static_cast<BuildNode*>(node)->children[i] = static_cast<BuildNode*>(children[i]);
    };
    arguments.setNodeBounds = [](void* node, const RTCBounds** bounds, unsigned count, void*) {
        for (size_t i = 0; i < count; ++i) static_cast<BuildNode*>(node)->bounds[i] = boxOf(*bounds[i]);
    };
    arguments.createLeaf = [](RTCThreadLocalAllocator allocator, const RTCBuildPrimitive* items, size_t count,
                              void*) -> void* {
        BuildNode* leaf = allocateNode(allocator);
        for (const RTCBuildPrimitive& item : std::span(items, count)) leaf->items[leaf->itemCount++] = item.primID;
        return leaf;
    };
    return arguments;
}

// Appends the node and all below it. Returns the stack that a walk from it needs.
uint32_t flatten(const BuildNode& node, Bvh& bvh) {
    const size_t first = bvh.children.size();
    bvh.children.resize(first + shader::bvhWidth, emptyChild);
    uint32_t deepest = 1;
    for (uint32_t i = 0; i < node.childCount; ++i) {
        const BuildNode& child = *node.children[i];
        if (child.childCount > 0) {
            bvh.children[first + i].link = static_cast<uint32_t>(bvh.children.size());
            deepest = std::max(deepest, flatten(child, bvh));
        } else if (child.itemCount > 0) {
            bvh.children[first + i].link = leafLink({static_cast<uint32_t>(bvh.items.size()), child.itemCount});
            bvh.items.insert(bvh.items.end(), child.items.begin(), child.items.begin() + child.itemCount);
        } else {
            continue;
        }
        bvh.children[first + i] = childAround(node.bounds[i], bvh.children[first + i].link);
    }
    return deepest + std::max(node.childCount, 1U) - 1;
}

Bvh build(RTCDevice device, RTCBuildArguments arguments, uint32_t count, const std::function<Box(uint32_t)>& boundsOf) {
    const double room = arguments.splitPrimitive != nullptr ? splitAllowance : 1.0;
    std::vector<RTCBuildPrimitive> primitives(static_cast<size_t>(count * room));
    BuildNode top;  // holds the root when that is a leaf, or nothing
    for (uint32_t i = 0; i < count; ++i) {
        const Box box = boundsOf(i);
        if (box.empty()) continue;
        assign(primitives[arguments.primitiveCount], box);
        primitives[arguments.primitiveCount++].primID = i;
        top.bounds[0].grow(box);
    }
    const std::unique_ptr<RTCBVHTy, void (*)(RTCBVH)> arena(rtcNewBVH(device), rtcReleaseBVH);
    const BuildNode* root = &top;
    if (arguments.primitiveCount > 0) {
        arguments.bvh = arena.get();
        arguments.primitives = primitives.data();
        arguments.primitiveArrayCapacity = primitives.size();
        top.childCount = 1;
        top.children[0] = static_cast<const BuildNode*>(rtcBuildBVH(&arguments));
        if (top.children[0] == nullptr) throw Error("there is not enough memory to build the BVH");
        if (top.children[0]->childCount > 0) root = top.children[0];
    }
    Bvh bvh;
    bvh.stackSize = flatten(*root, bvh);
    return bvh;
}

}  // namespace

BvhBuilder::BvhBuilder() : device_(rtcNewDevice(nullptr), rtcReleaseDevice) {
    if (!device_) throw Error("Embree, which builds the BVH, does not run on this CPU");
}

Bvh BvhBuilder::overBoxes(std::span<const Box> boxes) const {
    return build(device_.get(), buildArguments(1), static_cast<uint32_t>(boxes.size()),
                 [&](uint32_t i) { return boxes[i]; });
}

Bvh BvhBuilder::overTriangles(uint32_t count, const CornerSource& corners, Splits splits) const {
    RTCBuildArguments arguments = buildArguments(shader::bvhLeafItems);
    CornerSource source = corners;
    if (splits == Splits::Spatial) {
        arguments.buildQuality = RTC_BUILD_QUALITY_HIGH;
        arguments.splitPrimitive = splitTriangle;
        arguments.userPtr = &source;
    }
    return build(device_.get(), arguments, count, [&](uint32_t triangle) {
        Box box;
        for (const glm::vec3& corner : corners(triangle)) box.grow(corner);
        return box;
    });
}

}  // namespace raygauge
