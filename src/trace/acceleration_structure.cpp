#include "trace/acceleration_structure.hpp"

namespace raygauge {

void AccelerationStructure::add(const vk::AccelerationStructureGeometryKHR& geometry, uint32_t primitives) {
    geometries_.push_back(geometry);
    ranges_.push_back({.primitiveCount = primitives});
}

void AccelerationStructure::build(gpu::Commands& commands, Level level, Upkeep upkeep) {
    level_ = level;
    flags_ = BuildFlag::ePreferFastTrace;
    if (upkeep == Upkeep::None) flags_ |= BuildFlag::eAllowCompaction;
    if (upkeep == Upkeep::Refits) flags_ |= BuildFlag::eAllowUpdate;
    std::vector<uint32_t> counts;
    counts.reserve(ranges_.size());
    for (const auto& range : ranges_) counts.push_back(range.primitiveCount);
    const gpu::Device& device = commands.device();
    const auto sizes = device->getAccelerationStructureBuildSizesKHR(vk::AccelerationStructureBuildTypeKHR::eDevice,
                                                                     describe(BuildMode::eBuild), counts);
    allocate(commands.allocator(), sizes.accelerationStructureSize);
    buildScratchBytes_ = sizes.buildScratchSize;
    if (upkeep != Upkeep::None) {
        upkeepScratch_ = gpu::Buffer(commands.allocator(), "refit scratch",
                                     upkeep == Upkeep::Refits ? sizes.updateScratchSize : sizes.buildScratchSize);
    }
    rebuild(commands);
}

void AccelerationStructure::rebuild(gpu::Commands& commands) const {
    const bool hasRoom = upkeepScratch_.handle() && upkeepScratch_.size() >= buildScratchBytes_;
    gpu::Buffer scratch =
        hasRoom ? gpu::Buffer() : gpu::Buffer(commands.allocator(), "build scratch", buildScratchBytes_);
    const vk::AccelerationStructureBuildRangeInfoKHR* const ranges = ranges_.data();
    commands->buildAccelerationStructuresKHR(task(BuildMode::eBuild, hasRoom ? upkeepScratch_ : scratch), ranges);
    commands.retire(std::move(scratch));
}

void AccelerationStructure::refit(const gpu::Commands& commands,
                                  std::span<const AccelerationStructure* const> structures) {
    std::vector<vk::AccelerationStructureBuildGeometryInfoKHR> tasks;
    std::vector<const vk::AccelerationStructureBuildRangeInfoKHR*> ranges;
    for (const AccelerationStructure* structure : structures) {
        tasks.push_back(structure->task(BuildMode::eUpdate, structure->upkeepScratch_));
        ranges.push_back(structure->ranges_.data());
    }
    if (!tasks.empty()) commands->buildAccelerationStructuresKHR(tasks, ranges);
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

vk::AccelerationStructureBuildGeometryInfoKHR AccelerationStructure::task(BuildMode mode,
                                                                          const gpu::Buffer& scratch) const {
    vk::AccelerationStructureBuildGeometryInfoKHR info = describe(mode);
    if (mode == BuildMode::eUpdate) info.srcAccelerationStructure = *handle_;
    info.dstAccelerationStructure = *handle_;
    info.scratchData.deviceAddress = scratch.address();
    return info;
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
