// Filters the signals: with their history if there is one, and then among neighbours.
#include "render/choices.hpp"
#include "render/image_kernel.hpp"

namespace raygauge {
namespace {

constexpr std::string_view denoisePassName = "denoise";

// Keeps this frame for the next: its signals, and the pose that motion vectors start from.
class RememberPass final : public ImageKernel {
public:
    RememberPass(const RenderContext& context, const FrameImages::OfPass& images, gpu::Commands& setup)
        : ImageKernel(context, denoisePassName, "remember.comp", images), state_(context.state), scene_(context.scene) {
        if (state_.dynamic()) instances_ = setup.createBuffer("past instances", state_.instances());
        if (state_.deforms()) positions_ = setup.createBuffer("past positions", state_.geometry().vertices.positions);
        shader::Addresses& addresses = context.scene.addresses();
        addresses.pastInstances = state_.dynamic() ? instances_.addressWords() : addresses.instances;
        addresses.pastPositions = state_.deforms() ? positions_.addressWords() : addresses.positions;
    }

    void record(gpu::Commands& commands, const FrameInputs& frame) override {
        ImageKernel::record(commands, frame);
        const SceneState::Changes& changes = state_.changes();
        if (changes.instances.count == 0 || frame.constants.sampleIndex > 0) return;
        commands.barrier(gpu::Use::Anything, gpu::Use::Anything);
        commands->copyBuffer(scene_.instances().handle(), instances_.handle(),
                             regionOf<shader::Instance>(changes.instances));
        std::vector<vk::BufferCopy> deformed;
        deformed.reserve(changes.deformed.size());
        for (const uint32_t mesh : changes.deformed)
            deformed.push_back(regionOf<shader::VertexPosition>(state_.geometry().meshes[mesh].vertices));
        if (!deformed.empty()) commands->copyBuffer(scene_.positions().handle(), positions_.handle(), deformed);
    }

private:
    template <typename Item>
    static vk::BufferCopy regionOf(Range items) {
        return {sizeof(Item) * items.first, sizeof(Item) * items.first, sizeof(Item) * items.count};
    }

    const SceneState& state_;
    const GpuScene& scene_;
    gpu::Buffer instances_;
    gpu::Buffer positions_;
};

}  // namespace

FrameImage addDenoiser(FramePlan& plan, const RenderContext& context) {
    using enum FrameImage;
    using enum ImageAccess;
    plan.reprojects = context.scene.has(shader::featureHistory);
    plan.images[SpareSignals] = plan.images[Signals];
    FrameImage source = Signals;
    FrameImage target = SpareSignals;
    const auto addFilter = [&](std::string_view shaderName, ImageUses uses, uint32_t argument) {
        uses.insert(uses.end(),
                    {{ViewDepth, Load}, {Normals, Load}, {source, Load}, {target, Store, shader::bindingNewSignals}});
        addImageKernel(plan, context, denoisePassName, shaderName, std::move(uses), argument);
        std::swap(source, target);
    };

    if (plan.reprojects) {
        plan.images[PastSignals] = plan.images[Signals];
        plan.images[PastSurfaces] = {vk::Format::eR32G32Uint};
        addFilter("gather.comp", {{Motion, Update}, {PastSignals, Load}, {PastSurfaces, Load}}, 0);
        plan.imagePasses.push_back({denoisePassName,
                                    {{ViewDepth, Load},
                                     {Normals, Load},
                                     {Motion, Load},
                                     {source, Load},
                                     {PastSignals, Store},
                                     {PastSurfaces, Store}},
                                    [context](const auto& images, Setup setup) {
                                        return std::make_unique<RememberPass>(context, images, setup.commands);
                                    }});
    } else {
        addFilter("gather.comp", {}, 0);
    }
    // One frame's samples need a wider blur than a history's, and horizons have little noise to begin with.
    const uint32_t widestSpacing = context.recipe.settings.denoise == Denoise::Spatial ? 8 : 4;
    for (uint32_t spacing = 1; spacing <= widestSpacing; spacing *= 2) addFilter("blur.comp", {}, spacing);
    return source;
}

}  // namespace raygauge
