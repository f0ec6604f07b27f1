#include "trace/median_sort.hpp"

#include <bit>

#include "base/workgroups.hpp"
#include "shaders/bvh_layout.h"

namespace raygauge {
namespace {

// One workgroup makes the first split alone, so it should be a large one.
uint32_t splitGroupSize(const vk::PhysicalDeviceLimits& limits) {
    return std::min({512U, limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0]});
}

}  // namespace

MedianSort::MedianSort(const gpu::Device& device, const BvhShaders& shaders)
    : split_(device, refitPass, shaders.split, {splitGroupSize(device.adapter().limits)}),
      sortBlocks_(device, refitPass, shaders.sortBlocks) {}

void MedianSort::record(const gpu::Commands& commands, glm::uvec2 items, glm::uvec2 scratch, uint32_t count,
                        uint32_t rows) const {
    shader::SortArguments arguments{.source = items, .target = scratch, .itemCount = count, .itemRows = rows};
    const auto forEachBlock = [&](const gpu::Kernel& kernel, uint32_t size) {
        arguments.blockSize = size;
        kernel.dispatch(commands, arguments, {std::min(divideUp(count, size), mostWorkgroups), 1});
        commands.barrier(gpu::Use::Storage, gpu::Use::Storage);
    };
    for (uint32_t size = std::bit_ceil(count); size > shader::sortBlockSize; size /= 2) {
        forEachBlock(split_, size);
        std::swap(arguments.source, arguments.target);
    }
    arguments.target = items;
    forEachBlock(sortBlocks_, shader::sortBlockSize);
}

}  // namespace raygauge
