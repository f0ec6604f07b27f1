#include <algorithm>
#include <cstring>

#include "trace/tracer.hpp"

namespace raygauge {
namespace {

using BuildFlag = vk::BuildAccelerationStructureFlagBitsKHR;
using BuildMode = vk::BuildAccelerationStructureModeKHR;
using Level = vk::AccelerationStructureTypeKHR;

constexpr uint32_t structuresPerMesh = 2;

bool isAllDoubleSided(const PackedMesh& mesh) {
    return mesh.classes[0].count + mesh.classes[shader::triangleAlpha].count == 0;
}

// Back-face culling is set per instance, and one structure traces faster than two. So a mesh's first structure holds
// all its triangles, and is the only one that shadow rays see. If just some are double-sided, a second adds their
// backs.
bool holds(uint32_t structure, const PackedMesh& mesh, uint32_t triangleClass) {
    if (mesh.classes[triangleClass].count == 0) return false;
    return structure == 0 || ((triangleClass & shader::triangleDoubleSided) != 0 && !isAllDoubleSided(mesh));
}

// One acceleration structure, with what it takes to build it and to refit it.
class Structure {
public:
    void add(const vk::AccelerationStructureGeometryKHR& geometry, uint32_t primitives) {
        geometries_.push_back(geometry);
        ranges_.push_back({.primitiveCount = primitives});
    }

    void build(gpu::Commands& commands, Level level, bool refittable) {
        level_ = level;
        flags_ = BuildFlag::ePreferFastTrace | (refittable ? BuildFlag::eAllowUpdate : BuildFlag::eAllowCompaction);
        std::vector<uint32_t> counts;
        counts.reserve(ranges_.size());
        for (const auto& range : ranges_) counts.push_back(range.primitiveCount);
        const gpu::Device& device = commands.device();
        const auto sizes = device->getAccelerationStructureBuildSizesKHR(vk::AccelerationStructureBuildTypeKHR::eDevice,
                                                                         describe(BuildMode::eBuild), counts);
        allocate(device, sizes.accelerationStructureSize);
        gpu::Buffer scratch(device, sizes.buildScratchSize);
        record(commands, BuildMode::eBuild, scratch);
        commands.retire(std::move(scratch));
        if (refittable) refitScratch_ = gpu::Buffer(device, sizes.updateScratchSize);
    }

    void refit(const gpu::Commands& commands) const { record(commands, BuildMode::eUpdate, refitScratch_); }

    // Returns the old copy, which must live until the commands have run.
    Structure compact(const gpu::Commands& commands, vk::DeviceSize size) {
        Structure old;
        old.storage_ = std::move(storage_);
        old.handle_ = std::move(handle_);
        allocate(commands.device(), size);
        commands->copyAccelerationStructureKHR(
            {.src = *old.handle_, .dst = *handle_, .mode = vk::CopyAccelerationStructureModeKHR::eCompact});
        return old;
    }

    [[nodiscard]] bool empty() const { return geometries_.empty(); }
    [[nodiscard]] bool compactable() const { return bool(flags_ & BuildFlag::eAllowCompaction); }
    [[nodiscard]] vk::AccelerationStructureKHR handle() const { return *handle_; }
    [[nodiscard]] vk::DeviceAddress address() const { return address_; }

private:
    [[nodiscard]] vk::AccelerationStructureBuildGeometryInfoKHR describe(BuildMode mode) const {
        return {.type = level_,
                .flags = flags_,
                .mode = mode,
                .geometryCount = static_cast<uint32_t>(geometries_.size()),
                .pGeometries = geometries_.data()};
    }

    void allocate(const gpu::Device& device, vk::DeviceSize size) {
        storage_ = gpu::Buffer(device, size, vk::BufferUsageFlagBits::eAccelerationStructureStorageKHR);
        handle_ = device->createAccelerationStructureKHR({.buffer = storage_.handle(), .size = size, .type = level_});
        address_ = device->getAccelerationStructureAddressKHR({.accelerationStructure = *handle_});
    }

    void record(const gpu::Commands& commands, BuildMode mode, const gpu::Buffer& scratch) const {
        vk::AccelerationStructureBuildGeometryInfoKHR info = describe(mode);
        if (mode == BuildMode::eUpdate) info.srcAccelerationStructure = *handle_;
        info.dstAccelerationStructure = *handle_;
        info.scratchData.deviceAddress = scratch.address();
        const vk::AccelerationStructureBuildRangeInfoKHR* const ranges = ranges_.data();
        commands->buildAccelerationStructuresKHR(info, ranges);
    }

    Level level_ = Level::eBottomLevel;
    vk::BuildAccelerationStructureFlagsKHR flags_;
    std::vector<vk::AccelerationStructureGeometryKHR> geometries_;
    std::vector<vk::AccelerationStructureBuildRangeInfoKHR> ranges_;
    gpu::Buffer storage_;
    gpu::Buffer refitScratch_;
    vk::raii::AccelerationStructureKHR handle_ = nullptr;
    vk::DeviceAddress address_ = 0;
};

// Only triangles whose material must be asked are non-opaque, so only they pay for any-hit.
vk::AccelerationStructureGeometryKHR triangleGeometry(const PackedMesh& mesh, uint32_t triangleClass,
                                                      const gpu::Buffer& positions, const gpu::Buffer& indices) {
    const bool opaque = (triangleClass & shader::triangleAlpha) == 0;
    const vk::AccelerationStructureGeometryTrianglesDataKHR triangles{
        .vertexFormat = vk::Format::eR32G32B32Sfloat,
        .vertexData = {.deviceAddress = positions.address()},
        .vertexStride = sizeof(shader::VertexPosition),
        .maxVertex = mesh.vertices.end() - 1,
        .indexType = vk::IndexType::eUint32,
        .indexData = {.deviceAddress = indices.address() + 3 * sizeof(uint32_t) * mesh.classes[triangleClass].first}};
    return {.geometryType = vk::GeometryTypeKHR::eTriangles,
            .geometry = {.triangles = triangles},
            .flags = opaque ? vk::GeometryFlagBitsKHR::eOpaque : vk::GeometryFlagBitsKHR::eNoDuplicateAnyHitInvocation};
}

class HardwareTracer final : public Tracer {
public:
    HardwareTracer(gpu::Commands& setup, const SceneState& state, const gpu::Buffer& positions,
                   const gpu::Buffer& indices) {
        setup.barrier(gpu::Use::TransferWrite, gpu::Use::SceneRead);
        std::vector<uint32_t> firstTriangles;
        for (const PackedMesh& mesh : state.geometry().meshes) {
            for (uint32_t index = 0; index < structuresPerMesh; ++index) {
                Structure& structure = meshes_.emplace_back();
                for (uint32_t kind = 0; kind < shader::triangleClassCount; ++kind) {
                    if (!holds(index, mesh, kind)) continue;
                    structure.add(triangleGeometry(mesh, kind, positions, indices), mesh.classes[kind].count);
                    firstTriangles.push_back(mesh.classes[kind].first);
                }
                firstTriangles.resize(shader::triangleClassCount * meshes_.size());
                if (!structure.empty()) structure.build(setup, Level::eBottomLevel, mesh.deforms);
            }
        }
        firstTriangleBuffer_ = setup.createBuffer(firstTriangles);
        compactMeshes(setup);

        const auto records = instanceRecords(state);
        instanceBuffer_ =
            setup.createBuffer(records, vk::BufferUsageFlagBits::eAccelerationStructureBuildInputReadOnlyKHR);
        setup.barrier(gpu::Use::TransferWrite, gpu::Use::SceneRead);
        const vk::AccelerationStructureGeometryInstancesDataKHR instances{
            .data = {.deviceAddress = instanceBuffer_.address()}};
        top_.add({.geometryType = vk::GeometryTypeKHR::eInstances, .geometry = {.instances = instances}},
                 static_cast<uint32_t>(records.size()));
        top_.build(setup, Level::eTopLevel, state.dynamic());
    }

    void expose(shader::Addresses& addresses, std::vector<gpu::Binding>& bindings,
                std::span<uint32_t> /*constants*/) const override {
        addresses.meshTable = firstTriangleBuffer_.addressWords();
        bindings.push_back({.index = shader::bindingAccelerationStructure,
                            .type = vk::DescriptorType::eAccelerationStructureKHR,
                            .structure = top_.handle()});
    }

    void refit(gpu::Commands& commands, const SceneState& state) override {
        commands.upload(instanceBuffer_, instanceRecords(state));
        commands.barrier(gpu::Use::TransferWrite, gpu::Use::SceneRead);
        for (const SceneState::DeformedMesh& deformed : state.changes().deformed) {
            for (const Structure& structure :
                 std::span(meshes_).subspan(size_t{deformed.mesh} * structuresPerMesh, structuresPerMesh)) {
                if (!structure.empty()) structure.refit(commands);
            }
        }
        commands.barrier(gpu::Use::StructureBuild, gpu::Use::StructureBuild);
        top_.refit(commands);
        commands.barrier(gpu::Use::StructureBuild, gpu::Use::Trace);
    }

private:
    void compactMeshes(gpu::Commands& setup) {
        std::vector<vk::AccelerationStructureKHR> handles;
        for (const Structure& structure : meshes_) {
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
        const auto [result, sizes] = query.getResults<uint64_t>(0, count, count * sizeof(uint64_t), sizeof(uint64_t),
                                                                vk::QueryResultFlagBits::e64);
        if (result == vk::Result::eNotReady) return;  // a driver without its GPU compiles shaders, but runs nothing
        std::vector<Structure> old;
        for (Structure& structure : meshes_) {
            if (structure.compactable()) old.push_back(structure.compact(setup, sizes[old.size()]));
        }
        setup.flush();
    }

    [[nodiscard]] std::vector<vk::AccelerationStructureInstanceKHR> instanceRecords(const SceneState& state) const {
        std::vector<vk::AccelerationStructureInstanceKHR> records;
        for (uint32_t i = 0; i < state.instances().size(); ++i) {
            const shader::Instance& instance = state.instances()[i];
            for (uint32_t backs = 0; backs < structuresPerMesh; ++backs) {
                const Structure& structure = meshes_[instance.mesh * structuresPerMesh + backs];
                if (structure.empty()) continue;
                vk::AccelerationStructureInstanceKHR& record = records.emplace_back();
                std::memcpy(record.transform.matrix[0].data(), &instance.worldFromObject,
                            sizeof(instance.worldFromObject));
                record.instanceCustomIndex = i * structuresPerMesh + backs;
                record.mask = backs == 0 ? shader::maskSeen | shader::maskCastsShadows : shader::maskSeen;
                record.flags = backs * VK_GEOMETRY_INSTANCE_TRIANGLE_FLIP_FACING_BIT_KHR;
                if (isAllDoubleSided(state.geometry().meshes[instance.mesh]))
                    record.flags = VK_GEOMETRY_INSTANCE_TRIANGLE_FACING_CULL_DISABLE_BIT_KHR;
                record.accelerationStructureReference = structure.address();
            }
        }
        return records;
    }

    std::vector<Structure> meshes_;
    Structure top_;
    gpu::Buffer firstTriangleBuffer_;
    gpu::Buffer instanceBuffer_;
};

}  // namespace

std::unique_ptr<Tracer> createHardwareTracer(gpu::Commands& setup, const SceneState& state,
                                             const gpu::Buffer& positions, const gpu::Buffer& indices) {
    return std::make_unique<HardwareTracer>(setup, state, positions, indices);
}

}  // namespace raygauge
