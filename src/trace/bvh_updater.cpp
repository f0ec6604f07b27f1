#include "trace/bvh_updater.hpp"

#include "base/workgroups.hpp"

namespace raygauge {
namespace {

using gpu::Use;

constexpr std::string_view scratchLabel = "BVH sort scratch";

// Runs of children, in steps that must follow each other. Each tree gives its lowest level to the first step.
struct RefitSchedule {
    explicit RefitSchedule(std::span<const std::span<const Range>> trees) {
        for (size_t height = 0;; ++height) {
            Range step{static_cast<uint32_t>(runs.size()), 0};
            for (const std::span<const Range> levels : trees) {
                if (height < levels.size()) runs.push_back(levels[levels.size() - 1 - height]), ++step.count;
            }
            if (step.count == 0) return;
            steps.push_back(step);
        }
    }

    std::vector<Range> runs;
    std::vector<Range> steps;
};

}  // namespace

BvhUpdater::BvhUpdater(gpu::Commands& setup, const SceneState& state, const SceneBvh& bvh, Buffers buffers,
                       const BvhShaders& shaders)
    : bvh_(bvh),
      buffers_(buffers),
      refit_(setup.device(), refitPass, shaders.refit),
      sort_(setup.device(), shaders),
      areas_(setup.allocator(), "BVH areas", bvh.refittedChildren * sizeof(glm::vec2)),
      instanceScratch_(setup.allocator(), scratchLabel, bvh.movingInstances.size() * sizeof(shader::BvhChild)),
      decay_(setup.allocator(), bvh) {
    std::vector<uint32_t> deforming;
    for (uint32_t mesh = 0; mesh < bvh.meshes.size(); ++mesh) {
        meshLevels_.push_back(bvh.meshes[mesh].levels);
        if (!meshLevels_.back().empty()) deforming.push_back(mesh);
    }
    setup->fillBuffer(areas_.handle(), 0, VK_WHOLE_SIZE, 0);
    setup.barrier(Use::TransferWrite, Use::Anything);
    refit(setup, state, deforming);  // which also measures the trees as they were built
}

void BvhUpdater::update(gpu::Commands& commands, const SceneState& state) {
    const std::span<const uint32_t> deformed = state.changes().deformed;
    if (const std::optional<uint32_t> worst = decay_.takeWorst(deformed)) rebuild(commands, *worst);
    refit(commands, state, deformed);
}

void BvhUpdater::rebuild(gpu::Commands& commands, uint32_t mesh) {
    // The triangles must be sorted where they are now. After a cut, the last frame's places would be no guide.
    refitTrees(commands, std::array{std::span<const Range>(meshLevels_[mesh])});
    commands.barrier(Use::Storage, Use::Anything);

    const uint32_t root = bvh_.meshes[mesh].root;
    const Range triangles = bvh_.meshes[mesh].triangles;
    const Bvh tree = relocated(packedTree(triangles.count, shader::bvhLeafItems), root, triangles.first);
    commands.upload(buffers_.children, tree.children, root);
    commands->fillBuffer(areas_.handle(), root * sizeof(glm::vec2), shader::bvhWidth * sizeof(glm::vec2), 0);
    meshLevels_[mesh] = tree.levels;

    gpu::Buffer scratch(commands.allocator(), scratchLabel, triangles.count * sizeof(shader::BvhTriangle));
    sort_.record<shader::BvhTriangle>(commands, buffers_.triangles, triangles, scratch);
    commands.retire(std::move(scratch));
}

void BvhUpdater::refit(gpu::Commands& commands, const SceneState& state, std::span<const uint32_t> meshes) {
    if (bvh_.movingInstances.empty()) return;  // what moves has no triangles
    std::vector<std::span<const Range>> trees;
    for (const uint32_t mesh : meshes) trees.emplace_back(meshLevels_[mesh]);
    // The lowest level over the instances comes from the CPU, with its boxes.
    trees.emplace_back(bvh_.movingLevels.data(), bvh_.movingLevels.size() - 1);
    sortInstances(commands, state);
    refitTrees(commands, trees);
    if (!meshes.empty()) decay_.record(commands, areas_, meshes);
}

void BvhUpdater::refitTrees(gpu::Commands& commands, std::span<const std::span<const Range>> trees) {
    const RefitSchedule schedule(trees);
    shader::RefitArguments arguments{.children = buffers_.children.addressWords(),
                                     .areas = areas_.addressWords(),
                                     .triangles = buffers_.triangles.addressWords(),
                                     .indices = buffers_.geometry.indices.addressWords(),
                                     .positions = buffers_.geometry.positions.addressWords(),
                                     .runs = runs_.upload(commands, schedule.runs)};
    commands.barrier(Use::TransferWrite, Use::Storage);
    for (const Range step : schedule.steps) {
        const auto runs = std::span(schedule.runs).subspan(step.first, step.count);
        arguments.runRange = {step.first, step.end()};
        refit_.dispatch(
            commands, arguments,
            groupsForJobs(runs.size(), std::ranges::max(runs, {}, &Range::count).count, shader::refitGroupSize));
        commands.barrier(Use::Storage, Use::Storage);
    }
}

void BvhUpdater::sortInstances(gpu::Commands& commands, const SceneState& state) {
    instanceLeaves_.resize(bvh_.movingInstances.size());
    std::ranges::transform(bvh_.movingInstances, instanceLeaves_.begin(), [&](uint32_t instance) {
        return childAround(state.instanceBounds()[instance], leafLink({instance, 1}));
    });
    const Range leaves = bvh_.movingLevels.back();
    commands.upload(buffers_.children, instanceLeaves_, leaves.first);
    commands.barrier(Use::TransferWrite, Use::Storage);
    sort_.record<shader::BvhChild>(commands, buffers_.children, leaves, instanceScratch_);
}

}  // namespace raygauge
