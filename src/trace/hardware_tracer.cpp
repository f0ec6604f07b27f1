#include <cstring>

#include "trace/acceleration_structure.hpp"
#include "trace/tracer.hpp"

namespace raygauge {
namespace {

using gpu::Use;
using Level = AccelerationStructure::Level;
using Upkeep = AccelerationStructure::Upkeep;

constexpr uint32_t structuresPerMesh = 2;

// The driver does not say how far refits have degraded a structure, so meshes take turns to be rebuilt.
constexpr size_t refitsPerRebuild = 256;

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

// Only triangles whose material must be asked are non-opaque, so only they pay for any-hit.
vk::AccelerationStructureGeometryKHR triangleGeometry(const PackedMesh& mesh, uint32_t triangleClass,
                                                      GeometryBuffers buffers) {
    const bool opaque = (triangleClass & shader::triangleAlpha) == 0;
    const vk::AccelerationStructureGeometryTrianglesDataKHR triangles{
        .vertexFormat = vk::Format::eR32G32B32Sfloat,
        .vertexData = {.deviceAddress = buffers.positions.address()},
        .vertexStride = sizeof(shader::VertexPosition),
        .maxVertex = mesh.vertices.end() - 1,
        .indexType = vk::IndexType::eUint32,
        .indexData = {.deviceAddress =
                          buffers.indices.address() + 3 * sizeof(uint32_t) * mesh.classes[triangleClass].first}};
    return {.geometryType = vk::GeometryTypeKHR::eTriangles,
            .geometry = {.triangles = triangles},
            .flags = opaque ? vk::GeometryFlagBitsKHR::eOpaque : vk::GeometryFlagBitsKHR::eNoDuplicateAnyHitInvocation};
}

// For each structure, the first triangle of each of its geometries.
std::vector<uint32_t> firstTriangles(const PackedGeometry& geometry) {
    std::vector<uint32_t> table;
    for (const PackedMesh& mesh : geometry.meshes) {
        for (uint32_t structure = 0; structure < structuresPerMesh; ++structure) {
            const size_t end = table.size() + shader::triangleClassCount;
            for (uint32_t kind = 0; kind < shader::triangleClassCount; ++kind) {
                if (holds(structure, mesh, kind)) table.push_back(mesh.classes[kind].first);
            }
            table.resize(end);
        }
    }
    return table;
}

enum class Meshes : uint8_t { Rigid, Deforming };

// The structures of one kind of mesh. Those of the other kind are empty.
class BottomLevel {
public:
    BottomLevel(gpu::Commands& setup, const PackedGeometry& geometry, Meshes meshes, GeometryBuffers buffers) {
        setup.barrier(Use::TransferWrite, Use::SceneRead);
        for (const PackedMesh& mesh : geometry.meshes) {
            for (uint32_t index = 0; index < structuresPerMesh; ++index) {
                AccelerationStructure& structure = structures_.emplace_back();
                if (mesh.deforms != (meshes == Meshes::Deforming)) continue;
                for (uint32_t kind = 0; kind < shader::triangleClassCount; ++kind) {
                    if (!holds(index, mesh, kind)) continue;
                    structure.add(triangleGeometry(mesh, kind, buffers), mesh.classes[kind].count);
                }
                if (!structure.empty())
                    structure.build(setup, Level::eBottomLevel, mesh.deforms ? Upkeep::Refits : Upkeep::None);
            }
        }
        AccelerationStructure::compact(setup, structures_);
    }

    [[nodiscard]] std::span<const AccelerationStructure> of(uint32_t mesh) const {
        return std::span(structures_).subspan(size_t{mesh} * structuresPerMesh, structuresPerMesh);
    }

private:
    std::vector<AccelerationStructure> structures_;
};

using InstanceRecords = std::vector<vk::AccelerationStructureInstanceKHR>;

InstanceRecords instanceRecords(const SceneState& state, Range instances, const BottomLevel& rigid,
                                const BottomLevel& deforming) {
    InstanceRecords records;
    records.reserve(instances.count);
    for (uint32_t i = instances.first; i < instances.end(); ++i) {
        const shader::Instance& instance = state.instances()[i];
        const PackedMesh& mesh = state.geometry().meshes[instance.mesh];
        const uint32_t casts = i == 0 ? shader::maskMergedCaster : shader::maskPlacedCaster;
        for (uint32_t backs = 0; backs < structuresPerMesh; ++backs) {
            const AccelerationStructure& structure = (mesh.deforms ? deforming : rigid).of(instance.mesh)[backs];
            if (structure.empty()) continue;
            vk::AccelerationStructureInstanceKHR& record = records.emplace_back();
            std::memcpy(record.transform.matrix[0].data(), &instance.worldFromObject, sizeof(instance.worldFromObject));
            record.instanceCustomIndex = i * structuresPerMesh + backs;
            record.mask = backs == 0 ? shader::maskSeen | casts : shader::maskSeen;
            record.flags = backs * VK_GEOMETRY_INSTANCE_TRIANGLE_FLIP_FACING_BIT_KHR;
            if (isAllDoubleSided(mesh)) record.flags = VK_GEOMETRY_INSTANCE_TRIANGLE_FACING_CULL_DISABLE_BIT_KHR;
            record.accelerationStructureReference = structure.address();
        }
    }
    return records;
}

struct TopLevel {
    TopLevel(gpu::Commands& setup, const SceneState& state, const BottomLevel& rigid, const BottomLevel& deforming)
        : meshTable(setup.createBuffer("first triangles", firstTriangles(state.geometry()))) {
        const auto count = static_cast<uint32_t>(state.instances().size());
        const InstanceRecords records = instanceRecords(state, {0, count}, rigid, deforming);
        for (const auto& record : records) owners.push_back(record.instanceCustomIndex / structuresPerMesh);
        instances = setup.createBuffer("TLAS instances", records,
                                       vk::BufferUsageFlagBits::eAccelerationStructureBuildInputReadOnlyKHR);
        setup.barrier(Use::TransferWrite, Use::SceneRead);
        const vk::AccelerationStructureGeometryInstancesDataKHR data{.data = {.deviceAddress = instances.address()}};
        structure.add({.geometryType = vk::GeometryTypeKHR::eInstances, .geometry = {.instances = data}},
                      static_cast<uint32_t>(records.size()));
        structure.build(setup, Level::eTopLevel, state.dynamic() ? Upkeep::Rebuilds : Upkeep::None);
    }

    std::vector<uint32_t> owners;  // the instance of each record
    gpu::Buffer meshTable;
    gpu::Buffer instances;
    AccelerationStructure structure;
};

class HardwareTracer final : public Tracer {
public:
    HardwareTracer(gpu::Commands& setup, gpu::SharedResources& shared, const SceneState& state, GeometryBuffers buffers)
        : rigid_(shared.get<BottomLevel>(setup, state.geometry(), Meshes::Rigid, buffers)),
          deforming_(setup, state.geometry(), Meshes::Deforming, buffers),
          top_(state.dynamic() ? std::make_shared<const TopLevel>(setup, state, *rigid_, deforming_)
                               : shared.get<TopLevel>(setup, state, *rigid_, deforming_)) {}

    void expose(shader::Addresses& addresses, std::vector<gpu::Binding>& bindings,
                std::span<uint32_t> /*constants*/) const override {
        addresses.meshTable = top_->meshTable.addressWords();
        bindings.push_back({.index = shader::bindingAccelerationStructure,
                            .type = vk::DescriptorType::eAccelerationStructureKHR,
                            .structure = top_->structure.handle()});
    }

    void refit(gpu::Commands& commands, const SceneState& state) override {
        const Range changed = state.changes().instances;
        const auto firstRecord = std::ranges::lower_bound(top_->owners, changed.first) - top_->owners.begin();
        commands.upload(top_->instances, instanceRecords(state, changed, *rigid_, deforming_), firstRecord);
        commands.barrier(Use::TransferWrite, Use::SceneRead);
        followDeformed(commands, state.changes().deformed);
        top_->structure.rebuild(commands);
        commands.barrier(Use::StructureBuild, Use::Trace);
    }

private:
    void followDeformed(gpu::Commands& commands, std::span<const uint32_t> meshes) {
        if (meshes.empty()) return;
        // At most one mesh in a frame.
        const size_t framesPerTurn = std::max<size_t>(refitsPerRebuild / meshes.size(), 1);
        const bool rebuildsOne = ++frames_ % framesPerTurn == 0;
        const uint32_t inTurn = meshes[frames_ / framesPerTurn % meshes.size()];

        std::vector<const AccelerationStructure*> refitted;
        for (const uint32_t mesh : meshes) {
            for (const AccelerationStructure& structure : deforming_.of(mesh)) {
                if (structure.empty()) continue;
                if (rebuildsOne && mesh == inTurn) {
                    structure.rebuild(commands);
                } else {
                    refitted.push_back(&structure);
                }
            }
        }
        AccelerationStructure::refit(commands, refitted);
        commands.barrier(Use::StructureBuild, Use::StructureBuild);
    }

    std::shared_ptr<const BottomLevel> rigid_;
    BottomLevel deforming_;
    std::shared_ptr<const TopLevel> top_;
    size_t frames_ = 0;
};

}  // namespace

std::unique_ptr<Tracer> createHardwareTracer(gpu::Commands& setup, gpu::SharedResources& shared,
                                             const SceneState& state, GeometryBuffers geometry) {
    return std::make_unique<HardwareTracer>(setup, shared, state, geometry);
}

}  // namespace raygauge
