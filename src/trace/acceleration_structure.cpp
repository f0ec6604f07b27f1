#include "trace/acceleration_structure.hpp"

namespace raygauge {

void AccelerationStructure::add(const vk::AccelerationStructureGeometryKHR& geometry, uint32_t primitives) {
    geometries_.push_back(geometry);
    ranges_.push_back({.primitiveCount = primitives});
}

void AccelerationStructure::build(gpu::Commands& commands, Level level, bool refittable) {
    level_ = level;
    flags_ = BuildFlag::ePreferFastTrace | (refittable ? BuildFlag::eAllowUpdate : BuildFlag::eAllowCompaction);
    std::vector<uint32_t> counts;
    counts.reserve(ranges_.size());
    for (const auto& range : ranges_) counts.push_back(range.primitiveCount);
    const gpu::Device& device = commands.device();
    const auto sizes = device->getAccelerationStructureBuildSizesKHR(vk::AccelerationStructureBuildTypeKHR::eDevice,
                                                                     describe(BuildMode::eBuild), counts);
    allocate(commands.allocator(), sizes.accelerationStructureSize);
    gpu::Buffer scratch(commands.allocator(), "build scratch", sizes.buildScratchSize);
    record(commands, BuildMode::eBuild, scratch);
    commands.retire(std::move(scratch));
    if (refittable) refitScratch_ = gpu::Buffer(commands.allocator(), "refit scratch", sizes.updateScratchSize);
}

AccelerationStructure AccelerationStructure::shrink(const gpu::Commands& commands, vk::DeviceSize size) {
    AccelerationStructure old;
    old.storage_ = std::move(storage_);
    old.handle_ = std::move(handle_);
    allocate(commands.allocator(), size);
    commands->copyAccelerationStructureKHR(
        {.src = *old.handle_, .dst = *handle_, .mode = vk::CopyAccelerationStructureModeKHR::eCompact});
    return old;
}

vk::AccelerationStructureBuildGeometryInfoKHR AccelerationStructure::describe(BuildMode mode) const {
    return {.type = level_,
            .flags = flags_,
            .mode = mode,
            .geometryCount = static_cast<uint32_t>(geometries_.size()),
            .pGeometries = geometries_.data()};
}

void AccelerationStructure::allocate(const gpu::Allocator& allocator, vk::DeviceSize size) {
    const gpu::Device& device = allocator.device();
    const std::string_view label = level_ == Level::eTopLevel ? "TLAS" : "BLAS";
    storage_ = gpu::Buffer(allocator, label, size, vk::BufferUsageFlagBits::eAccelerationStructureStorageKHR);
    handle_ = device->createAccelerationStructureKHR({.buffer = storage_.handle(), .size = size, .type = level_});
    device.label(*handle_, label);
    address_ = device->getAccelerationStructureAddressKHR({.accelerationStructure = *handle_});
}

void AccelerationStructure::record(const gpu::Commands& commands, BuildMode mode, const gpu::Buffer& scratch) const {
    vk::AccelerationStructureBuildGeometryInfoKHR info = describe(mode);
    if (mode == BuildMode::eUpdate) info.srcAccelerationStructure = *handle_;
    info.dstAccelerationStructure = *handle_;
    info.scratchData.deviceAddress = scratch.address();
    const vk::AccelerationStructureBuildRangeInfoKHR* const ranges = ranges_.data();
    commands->buildAccelerationStructuresKHR(info, ranges);
}

void AccelerationStructure::compact(gpu::Commands& setup, std::span<AccelerationStructure> structures) {
    std::vector<vk::AccelerationStructureKHR> handles;
    for (const AccelerationStructure& structure : structures) {
        if (structure.compactable()) handles.push_back(structure.handle());
    }
    setup.barrier(gpu::Use::StructureBuild, gpu::Use::StructureBuild);
    if (handles.empty()) return;

    const auto count = static_cast<uint32_t>(handles.size());
    constexpr auto compactedSize = vk::QueryType::eAccelerationStructureCompactedSizeKHR;
    const vk::raii::QueryPool query =
        setup.device()->createQueryPool({.queryType = compactedSize, .queryCount = count});
    setup->resetQueryPool(*query, 0, count);
    setup->writeAccelerationStructuresPropertiesKHR(handles, compactedSize, *query, 0);
    setup.flush();
    const auto [result, sizes] =
        query.getResults<uint64_t>(0, count, count * sizeof(uint64_t), sizeof(uint64_t), vk::QueryResultFlagBits::e64);
    if (result == vk::Result::eNotReady) return;  // a driver without its GPU compiles shaders, but runs nothing
    std::vector<AccelerationStructure> old;
    for (AccelerationStructure& structure : structures) {
        if (structure.compactable()) old.push_back(structure.shrink(setup, sizes[old.size()]));
    }
    setup.flush();
}

}  // namespace raygauge
