#include "render/forward/forward_pass.hpp"

#include <algorithm>

#include "render/geometry_pipelines.hpp"

namespace raygauge {
namespace {

// An unused slot is an empty draw, which costs little, but not nothing.
uint32_t withRoomToSpare(size_t draws) {
    return static_cast<uint32_t>(draws == 0 ? 0 : draws + draws / 2 + 4);
}

bool isClassic(const ProbePlan* plan) {
    return plan != nullptr && plan->mode() == CubeMapMode::Classic;
}

// The CPU alone culls for a single face. A classic one draws everything, as the published technique does.
std::optional<ClusterCuller> cullerFor(const RenderContext& context, Setup setup, ForwardTarget target) {
    if (target == ForwardTarget::CubeFace || context.recipe.settings.culling == Culling::Cpu) return std::nullopt;
    return ClusterCuller(context, setup);
}

}  // namespace

bool drawsWholeCubeMaps(const gpu::Device& device, const ProbePlan& plan) {
    return plan.mode() == CubeMapMode::Tuned && device.capabilities().layeredDraws;
}

ForwardPass::ForwardPass(const RenderContext& context, Setup setup, const ProbePlan* plan, gpu::Program program,
                         gpu::RenderPass pass, std::optional<uint32_t> probe)
    : context_(context),
      pass_(std::move(pass)),
      program_(std::move(program)),
      target_(probe ? probeTarget(drawsWholeCubeMaps(context.device, *plan)) : ForwardTarget::Camera),
      probe_(probe.value_or(0)),
      culler_(cullerFor(context, setup, target_)),
      replays_(!culler_ && context.device.capabilities().multiDrawIndirect && !isClassic(plan) &&
               target_ != ForwardTarget::CubeFace),
      list_(context.state, plan, program_.constants[shader::constantFeatures],
            culler_ ? 0.0F : context.recipe.settings.lodError) {}

ForwardPipelines ForwardPass::createPipelines(Surfaces surfaces) const {
    return {context_, program_, pass_, target_, surfaces};
}

void ForwardPass::upload(gpu::Commands& commands, const ForwardPipelines& pipelines) {
    if (culler_) {
        listForGpu(commands, *culler_);
        culler_->cull(commands, {});
    }
    if (!replays_) return;
    const auto fits = [](const Batch& batch, Range slots) { return batch.draws.size() <= slots.count; };
    if (!replay_ || !std::ranges::equal(list_.batches(), replay_->slots, fits)) recordAgain(commands, pipelines);

    arguments_.assign(replay_->slots.back().end(), {});
    for (size_t i = 0; i < ForwardList::batchCount; ++i) {
        std::ranges::copy(list_.batches()[i].draws, arguments_.begin() + replay_->slots[i].first);
    }
    commands.upload(replay_->arguments, arguments_);
}

void ForwardPass::listForGpu(gpu::Commands& commands, ClusterCuller& culler) const {
    culler.clear();
    for (const Batch& batch : list_.batches()) {
        culler.addBatch();
        for (const ForwardDraw& draw : batch.draws) {
            culler.add({{draw.firstIndex / 3, draw.indexCount / 3}, {draw.firstInstance, draw.instanceCount}});
        }
    }
    culler.setFaces(commands, list_.views());
}

void ForwardPass::recordAgain(gpu::Commands& commands, const ForwardPipelines& pipelines) {
    auto grown = std::make_shared<Replay>();
    uint32_t slots = 0;
    for (size_t i = 0; i < ForwardList::batchCount; ++i) {
        const uint32_t before = replay_ ? replay_->slots[i].count : 0;
        grown->slots[i] = {slots, std::max(before, withRoomToSpare(list_.batches()[i].draws.size()))};
        slots = grown->slots[i].end();
    }
    grown->arguments = gpu::Buffer(commands.allocator(), "forward draws", slots * sizeof(ForwardDraw),
                                   vk::BufferUsageFlagBits::eIndirectBuffer);
    commands.keep(std::exchange(replay_, grown));
    replay_->recording.emplace(context_.device, pass_,
                               [&](const vk::raii::CommandBuffer& buffer) { drawLayers(buffer, pipelines, 0); });
}

uint32_t ForwardPass::faceCount() const {
    return target_ == ForwardTarget::CubeMap ? shader::probeFaces : 1;
}

void ForwardPass::countProbeWork(gpu::Commands& commands) const {
    if (commands.dueForSplit()) commands.split();
    commands.countTriangles(list_.triangleCount());
    const auto [width, height] = pass_.wholeArea().extent;
    commands.countShadedPixels(uint64_t{width} * height * faceCount());
}

void ForwardPass::recordCubeMap(gpu::Commands& commands, const ForwardPipelines& pipelines) const {
    countProbeWork(commands);
    record(commands, pipelines, pass_.wholeArea());
}

void ForwardPass::recordCubeMap(gpu::Commands& commands, const ForwardPipelines& pipelines, TilePyramids& pyramids,
                                const gpu::RenderPass& resumed) {
    ClusterCuller& culler = culler_.value();  // NOLINT(*-unchecked-optional-access): it throws
    const auto draw = [&](const gpu::RenderPass& pass, Range batches) {
        pass.begin(commands);
        drawLayers(*commands, pipelines, 0, batches);
        commands->endRenderPass();
    };
    const auto count = static_cast<uint32_t>(std::ranges::count(list_.batches(), Layer::OccluderDepth, &Batch::layer));
    const Range occluders{0, count};
    const Range rest{count, static_cast<uint32_t>(ForwardList::batchCount) - count};
    std::array<shader::DepthTile, shader::probeFaces> faces{};
    for (uint32_t face = 0; face < faces.size(); ++face) faces[face] = {{0, 0}, pass_.wholeArea().extent.width, face};

    countProbeWork(commands);
    listForGpu(commands, culler);
    culler.cull(commands, {.batches = occluders});
    draw(pass_, occluders);
    culler.cull(commands, {ClusterCuller::Phase::Over, pyramids.build(commands, faces), rest});
    commands.barrier(gpu::Use::ColorAttachment, gpu::Use::ColorAttachment);
    draw(resumed, rest);
}

void ForwardPass::recordFace(gpu::Commands& commands, const ForwardPipelines& pipelines, const gpu::RenderPass& pass,
                             uint32_t face) const {
    countProbeWork(commands);
    pass.begin(commands);
    drawLayers(*commands, pipelines, face);
    commands->endRenderPass();
}

void ForwardPass::record(gpu::Commands& commands, const ForwardPipelines& pipelines, const vk::Rect2D& area) const {
    if (replays_ && area == pass_.wholeArea()) {  // the recording has its own scissor
        replay_->recording->replay(commands);
        return;
    }
    pass_.begin(commands, area);
    drawLayers(*commands, pipelines, 0);
    commands->endRenderPass();
}

void ForwardPass::drawLayers(const vk::raii::CommandBuffer& buffer, const ForwardPipelines& pipelines,
                             uint32_t firstFace, Range batches) const {
    const vk::PipelineLayout layout = program_.set.pipelineLayout();
    buffer.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, layout, 0, program_.set.handle(), {});
    buffer.bindIndexBuffer(context_.scene.indices().handle(), 0, vk::IndexType::eUint32);

    const gpu::Pipeline* bound = nullptr;
    const auto use = [&](const gpu::Pipeline& pipeline, uint32_t blendedChannel) {
        if (std::exchange(bound, &pipeline) == &pipeline) return;
        buffer.bindPipeline(vk::PipelineBindPoint::eGraphics, pipeline.handle());
        // For each pipeline, since lavapipe 25.0 loses a push constant that the one before had no use for.
        buffer.pushConstants<uint32_t>(layout, vk::ShaderStageFlagBits::eAll, 0, {probe_, blendedChannel});
    };
    for (size_t i = batches.first; i < batches.end(); ++i) {
        const Batch& batch = list_.batches()[i];
        if (batch.layer == Layer::Blended && pipelines.sky()) {
            use(*pipelines.sky(), 0);
            buffer.draw(3, faceCount(), 0, firstFace);
        }
        if (replays_ ? replay_->slots[i].count == 0 : batch.draws.empty()) continue;
        for (uint32_t channel = 0; const gpu::Pipeline& pipeline : pipelines.of(batch.layer)) {
            use(pipeline, channel++);
            if (batch.layer != Layer::Blended) pipeline.setCullMode(buffer, cullMode(batch.side));
            drawBatch(buffer, i);
        }
    }
}

void ForwardPass::drawBatch(const vk::raii::CommandBuffer& buffer, size_t batch) const {
    if (culler_) {
        culler_->draw(buffer, 0, batch);
        return;
    }
    if (!replays_) {
        for (const ForwardDraw& draw : list_.batches()[batch].draws) {
            buffer.drawIndexed(draw.indexCount, draw.instanceCount, draw.firstIndex, 0, draw.firstInstance);
        }
        return;
    }
    const uint32_t mostAtOnce = context_.device.adapter().limits.maxDrawIndirectCount;
    for (Range left = replay_->slots[batch]; left.count > 0;) {
        const uint32_t count = std::min(left.count, mostAtOnce);
        buffer.drawIndexedIndirect(replay_->arguments.handle(), left.first * sizeof(ForwardDraw), count,
                                   sizeof(ForwardDraw));
        left = {left.first + count, left.count - count};
    }
}

}  // namespace raygauge
