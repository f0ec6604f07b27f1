// Reflections in flat mirrors, for each of which a forward pass draws the scene again.
#include <fmt/core.h>

#include <deque>

#include "pack/flat_mirrors.hpp"
#include "render/choices.hpp"
#include "render/forward/forward_pass.hpp"

namespace raygauge {
namespace {

using gpu::Use;
using Usage = vk::ImageUsageFlagBits;

constexpr std::string_view mirrorPassName = "planar mirrors";

// The pictures, which shading's bindings name before the pass that draws them exists.
struct MirrorImages {
    MirrorImages(const RenderContext& context, gpu::Commands& setup, uint32_t count)
        : set(setup.allocator(), "mirror set", sizeof(shader::MirrorSet), vk::BufferUsageFlagBits::eUniformBuffer),
          sampler(context.device->createSampler({.magFilter = vk::Filter::eLinear,
                                                 .minFilter = vk::Filter::eLinear,
                                                 .addressModeU = vk::SamplerAddressMode::eClampToEdge,
                                                 .addressModeV = vk::SamplerAddressMode::eClampToEdge})) {
        const vk::Extent2D size{context.recipe.settings.width, context.recipe.settings.height};
        depth = gpu::Image(setup.allocator(), "mirror depth",
                           {gpu::depthFormat, size, Usage::eDepthStencilAttachment | Usage::eTransientAttachment});
        for (uint32_t index = 0; index < count; ++index) {
            pictures.emplace_back(setup.allocator(), fmt::format("mirror {}", index),
                                  gpu::ImageDescription{vk::Format::eR16G16B16A16Sfloat, size,
                                                        Usage::eColorAttachment | Usage::eSampled});
            setup.transition(pictures.back(), Use::Discard, Use::Sampled);
        }
    }

    void addBindingsTo(std::vector<gpu::Binding>& bindings) const {
        bindings.push_back(
            {.index = shader::bindingMirrorSet, .type = vk::DescriptorType::eUniformBuffer, .buffer = set.handle()});
        gpu::Binding& images = bindings.emplace_back(gpu::Binding{.index = shader::bindingMirrorImages});
        for (const gpu::Image& picture : pictures)
            images.images.push_back({*sampler, picture.view(), vk::ImageLayout::eShaderReadOnlyOptimal});
    }

    gpu::Buffer set;
    vk::raii::Sampler sampler;
    gpu::Image depth;
    std::vector<gpu::Image> pictures;
};

// A mirror in a mirror shows its probe. Shadow rays stay, and are hard, where a fragment shader can trace them.
ShaderConstants mirroredConstants(ShaderConstants constants, const Recipe& recipe) {
    uint32_t& features = constants[shader::constantFeatures];
    features |= shader::featureOffScreen | shader::featureSmallFloatFilm;
    if (recipe.choices.shadows != Shadows::Rays || recipe.tracer == Backend::Pipeline) {
        features &= ~shader::featureRays;
        if (recipe.choices.shadows == Shadows::Rays) constants[shader::constantShadows] = shader::shadowsMaps;
    }
    constants[shader::constantReflections] = shader::reflectionsProbes;
    for (const uint32_t sampled : {shader::constantShadowSamples, shader::constantOcclusion,
                                   shader::constantSplitSignals, shader::constantFilteredSignals}) {
        constants[sampled] = 0;
    }
    return constants;
}

// Texels beyond the drawn ones may hold NaN, which even a weight of 0 lets through, so lookups stay clear of them.
shader::PlanarMirror describeMirror(const MirrorView& view) {
    const glm::vec2 size(view.frame.size);
    const glm::vec2 first(view.first);
    const glm::vec2 end(view.end);
    const glm::vec2 margin(0.75F);
    return {view.frame.clipFromWorld,
            view.plane,
            {(first + glm::min(margin, first)) / size, (end - glm::min(margin, size - end)) / size}};
}

class PlanarPass final : public Pass {
public:
    PlanarPass(const RenderContext& context, Setup setup, FlatMirrors mirrors,
               std::shared_ptr<const MirrorImages> images, const ProbePlan* probes,
               const std::vector<gpu::Binding>& bindings)
        : scene_(context.scene), mirrors_(std::move(mirrors)), images_(std::move(images)) {
        const ShaderConstants constants = mirroredConstants(context.scene.constants(), context.recipe);
        for (const gpu::Image& picture : images_->pictures) {
            const std::array attachments{
                gpu::Attachment{.image = &picture, .load = vk::AttachmentLoadOp::eDontCare},
                gpu::Attachment{.image = &images_->depth, .store = vk::AttachmentStoreOp::eDontCare}};
            passes_.emplace_back(context, setup, probes, scene_.program(mirrorPassName, bindings, constants),
                                 gpu::RenderPass(context.device, mirrorPassName, attachments,
                                                 std::array{gpu::Subpass{.colors = {0}, .depth = 1}}),
                                 std::nullopt);
        }
        pipelines_ = passes_.front().createPipelines(Surfaces::All);
    }

    void record(gpu::Commands& commands, const FrameInputs& frame) override {
        shader::MirrorSet set{};
        for (MirrorView& view : mirrors_.viewsFrom(frame.constants)) {
            view.frame.filmScale = view.frame.exposure;
            draw(commands, frame.bands, view, set.count);
            set.mirrors[set.count++] = describeMirror(view);
        }
        commands.upload(images_->set, std::span(&set, 1));
        setCamera(commands, frame.constants);
    }

private:
    void setCamera(gpu::Commands& commands, const shader::Frame& camera) const {
        commands.barrier(Use::Anything, Use::TransferWrite);
        scene_.setFrame(commands, camera);
        commands.barrier(Use::TransferWrite, Use::Anything);
    }

    void draw(gpu::Commands& commands, const Bands& bands, const MirrorView& view, uint32_t index) {
        ForwardPass& pass = passes_[index];
        pass.list().collectCamera(view.frame, Surfaces::All, view.frustum);
        pass.upload(commands, *pipelines_);
        setCamera(commands, view.frame);
        commands.transition(images_->pictures[index], Use::Discard, Use::ColorAttachment);
        commands.transition(images_->depth, Use::Discard, Use::DepthAttachment);
        bands.forEach(commands, [&](const vk::Rect2D& band) {
            const uint32_t top = std::max<uint32_t>(band.offset.y, view.first.y);
            const uint32_t bottom = std::min(band.offset.y + band.extent.height, view.end.y);
            const glm::ivec2 corner(view.first.x, top);
            if (top < bottom)
                pass.record(commands, *pipelines_, {{corner.x, corner.y}, {view.end.x - view.first.x, bottom - top}});
        });
        commands.transition(images_->pictures[index], Use::ColorAttachment, Use::Sampled);
    }

    const GpuScene& scene_;
    FlatMirrors mirrors_;
    std::shared_ptr<const MirrorImages> images_;
    std::deque<ForwardPass> passes_;
    std::optional<ForwardPipelines> pipelines_;
};

}  // namespace

void addPlanarMirrors(FramePlan& plan, const RenderContext& context, Setup setup) {
    addProbes(plan, context, setup);
    if (plan.probes == nullptr) return;
    const FlatMirrors mirrors(context.state, context.recipe.settings);
    if (mirrors.mostViews() == 0) {
        context.scene.constants()[shader::constantReflections] = shader::reflectionsProbes;
        return;
    }
    const auto images = std::make_shared<const MirrorImages>(context, setup.commands, mirrors.mostViews());
    plan.imagePasses.push_back(
        {mirrorPassName, {}, [=, probes = plan.probes, bindings = plan.bindings](const auto& /*ofFrame*/, Setup later) {
             return std::make_unique<PlanarPass>(context, later, mirrors, images, probes, bindings);
         }});
    images->addBindingsTo(plan.bindings);
}

}  // namespace raygauge
