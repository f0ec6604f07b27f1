#pragma once

#include "gpu/pipelines.hpp"
#include "pack/box.hpp"
#include "trace/tracer.hpp"

namespace raygauge {

/// Orders BVH items on the GPU as a k-d tree would: in every aligned block of a power of two, the first half lies below
/// the second along the block's longest axis. A packedTree over items in that order has boxes that hardly overlap. So a
/// rebuild is this sort and a refit, with no nodes to allocate, and with a depth that the shaders' stacks are sized
/// for.
class MedianSort {
public:
    MedianSort(const gpu::Device& device, const BvhShaders& shaders);

    /// Sorts a run of shader::BvhChild or shader::BvhTriangle in place. `scratch` must be as large as that run. It
    /// leaves the barrier before it to the caller.
    template <typename Item>
    void record(const gpu::Commands& commands, const gpu::Buffer& buffer, Range items,
                const gpu::Buffer& scratch) const {
        record(commands, buffer.addressWords(sizeof(Item) * items.first), scratch.addressWords(), items.count,
               sizeof(Item) / sizeof(glm::vec4));
    }

private:
    void record(const gpu::Commands& commands, glm::uvec2 items, glm::uvec2 scratch, uint32_t count,
                uint32_t rows) const;

    gpu::Kernel split_;
    gpu::Kernel sortBlocks_;
};

}  // namespace raygauge
