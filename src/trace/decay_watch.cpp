#include "trace/decay_watch.hpp"

#include <cmath>
#include <cstring>
#include <numeric>

namespace raygauge {
namespace {

// A rebuilt tree is a little worse than the first one, so a small decay is not worth mending.
constexpr float mostDecay = 2.0F;

constexpr uint32_t noMesh = ~0U;

using RootSums = std::array<glm::vec2, shader::bvhWidth>;

}  // namespace

DecayWatch::DecayWatch(const gpu::Allocator& allocator, const SceneBvh& bvh) : bvh_(bvh) {
    for (Readback& readback : readbacks_) {
        readback.sums =
            gpu::Buffer(allocator, "BVH costs", bvh.meshes.size() * sizeof(RootSums), {}, gpu::Residence::Readback);
    }
}

void DecayWatch::read(const Readback& readback) {
    for (size_t i = 0; i < readback.meshes.size(); ++i) {
        RootSums sums{};
        std::memcpy(sums.data(), &readback.sums.mapped()[i * sizeof(sums)], sizeof(sums));
        const glm::vec2 total = std::reduce(sums.begin(), sums.end(), glm::vec2(0.0F));
        if (readback.meshes[i] == noMesh || !std::isnormal(total.x / total.y)) continue;
        const float cost = total.x / total.y;
        costs_.try_emplace(readback.meshes[i], Cost{.whenBuilt = cost}).first->second.latest = cost;
    }
}

std::optional<uint32_t> DecayWatch::takeWorst(std::span<const uint32_t> meshes) {
    read(oldest());
    std::optional<uint32_t> worst;
    float worstChange = mostDecay;
    for (const uint32_t mesh : meshes) {
        const auto found = costs_.find(mesh);
        if (found == costs_.end()) continue;
        // A fall counts too: a tree that was built over scattered pieces says little of them when they gather.
        const auto [whenBuilt, latest] = found->second;
        const float change = std::max(latest / whenBuilt, whenBuilt / latest);
        if (change > worstChange) worst = mesh, worstChange = change;
    }
    if (!worst) return std::nullopt;
    costs_.erase(*worst);
    for (Readback& readback : readbacks_) std::ranges::replace(readback.meshes, *worst, noMesh);
    return worst;
}

void DecayWatch::record(const gpu::Commands& commands, const gpu::Buffer& areas, std::span<const uint32_t> meshes) {
    std::vector<vk::BufferCopy> roots;
    for (const uint32_t mesh : meshes) {
        roots.push_back({.srcOffset = bvh_.meshes[mesh].root * sizeof(glm::vec2),
                         .dstOffset = roots.size() * sizeof(RootSums),
                         .size = sizeof(RootSums)});
    }
    commands.barrier(gpu::Use::Storage, gpu::Use::TransferRead);
    commands->copyBuffer(areas.handle(), oldest().sums.handle(), roots);
    commands.barrier(gpu::Use::TransferWrite, gpu::Use::HostRead);
    oldest().meshes.assign(meshes.begin(), meshes.end());
    ++refits_;
}

}  // namespace raygauge
