#pragma once

#include "gpu/commands.hpp"

namespace raygauge {

/// One of the driver's acceleration structures, with what it takes to build it and to refit it.
class AccelerationStructure {
public:
    using Level = vk::AccelerationStructureTypeKHR;

    /// How it will follow the scene.
    enum class Upkeep : uint8_t { None, Refits, Rebuilds };

    void add(const vk::AccelerationStructureGeometryKHR& geometry, uint32_t primitives);
    void build(gpu::Commands& commands, Level level, Upkeep upkeep);
    /// In place, from what its inputs now hold.
    void rebuild(gpu::Commands& commands) const;
    /// In one call, so that the driver can work on them side by side.
    static void refit(const gpu::Commands& commands, std::span<const AccelerationStructure* const> structures);

    /// Shrinks those that never change to the size that their builds turned out to need.
    static void compact(gpu::Commands& setup, std::span<AccelerationStructure> structures);

    [[nodiscard]] bool empty() const { return geometries_.empty(); }
    [[nodiscard]] vk::AccelerationStructureKHR handle() const { return *handle_; }
    [[nodiscard]] vk::DeviceAddress address() const { return address_; }

private:
    using BuildFlag = vk::BuildAccelerationStructureFlagBitsKHR;
    using BuildMode = vk::BuildAccelerationStructureModeKHR;

    [[nodiscard]] bool compactable() const { return bool(flags_ & BuildFlag::eAllowCompaction); }
    [[nodiscard]] vk::AccelerationStructureBuildGeometryInfoKHR describe(BuildMode mode) const;
    void allocate(const gpu::Allocator& allocator, vk::DeviceSize size);
    [[nodiscard]] vk::AccelerationStructureBuildGeometryInfoKHR task(BuildMode mode, const gpu::Buffer& scratch) const;
    /// Returns the old copy, which must live until the commands have run.
    AccelerationStructure shrink(const gpu::Commands& commands, vk::DeviceSize size);

    Level level_ = Level::eBottomLevel;
    vk::BuildAccelerationStructureFlagsKHR flags_;
    std::vector<vk::AccelerationStructureGeometryKHR> geometries_;
    std::vector<vk::AccelerationStructureBuildRangeInfoKHR> ranges_;
    gpu::Buffer storage_;
    vk::DeviceSize buildScratchBytes_ = 0;
    gpu::Buffer upkeepScratch_;
    vk::raii::AccelerationStructureKHR handle_ = nullptr;
    vk::DeviceAddress address_ = 0;
};

}  // namespace raygauge
