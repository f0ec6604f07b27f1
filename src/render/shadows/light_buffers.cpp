// Light buffers answer the shadow rays of still lights for the merged geometry, under any tracer.
#include "pack/light_buffers/light_buffers.hpp"

#include "base/digest.hpp"
#include "render/choices.hpp"

namespace raygauge {
namespace {

struct SharedLightBuffers {
    SharedLightBuffers(gpu::Commands& setup, std::span<const shader::LightBuffer> placed,
                       const PackedGeometry& geometry, size_t budget) {
        const LightBuffers filled = fillLightBuffers(placed, geometry, budget);
        count = filled.count();
        if (count == 0) return;
        lights = setup.createBuffer("light buffers", filled.lights);
        starts = setup.createBuffer("light buffer cells", filled.starts);
        keys = setup.createBuffer("light buffer keys", filled.keys);
        indices = setup.createBuffer("light buffer indices", filled.indices);
        occluders = setup.createBuffer("light buffer occluders", filled.occluders);
    }

    uint32_t count = 0;
    gpu::Buffer lights;
    gpu::Buffer starts;
    gpu::Buffer keys;
    gpu::Buffer indices;
    gpu::Buffer occluders;
};

// They never change, so it only holds them.
class LightBufferPass final : public Pass {
public:
    explicit LightBufferPass(std::shared_ptr<const SharedLightBuffers> buffers) : buffers_(std::move(buffers)) {}

    void record(gpu::Commands& /*commands*/, const FrameInputs& /*frame*/) override {}
    void describe(RendererInfo& info) const override { info.lightBuffers = buffers_->count; }

private:
    std::shared_ptr<const SharedLightBuffers> buffers_;
};

// Beams to a few lights take nearly as long as beams to all, so buffers gain only if they serve most.
bool buffersPay(const RenderContext& context, size_t buffers) {
    const Settings& settings = context.recipe.settings;
    const bool hasBeams = context.recipe.tracer == Backend::Compute && settings.stage == Stage::Compute &&
                          settings.precision == Precision::Full && context.device.capabilities().reconvergence;
    return buffers > 0 && (!hasBeams || 3 * buffers >= 2 * context.state.lights().lights().size());
}

}  // namespace

void addLightBuffers(FramePlan& plan, const RenderContext& context, Setup setup) {
    const Settings& settings = context.recipe.settings;
    const size_t budget = size_t{settings.lightBufferMemoryMiB.value_or(0)} << 20U;
    if (budget == 0 || settings.shadowSamples > 0 || settings.soft)
        return;  // they serve rays to a light's centre alone

    if (!buffersPay(context, context.state.lights().stillLights().size())) return;

    const std::vector<shader::LightBuffer> placed =
        placeLightBuffers(context.state, settings.lightCulling != LightCulling::None);
    Digest key;
    key.add(placed, budget);
    auto buffers = setup.shared.getByKey<SharedLightBuffers>(key.value(), setup.commands, placed,
                                                             context.state.geometry(), budget);
    if (!buffersPay(context, buffers->count)) return;

    shader::Addresses& addresses = context.scene.addresses();
    addresses.lightBuffers = buffers->lights.addressWords();
    addresses.occluderStarts = buffers->starts.addressWords();
    addresses.occluderKeys = buffers->keys.addressWords();
    addresses.occluderIndices = buffers->indices.addressWords();
    addresses.occluders = buffers->occluders.addressWords();
    context.scene.constants()[shader::constantLightBuffers] =
        buffers->count == placed.size() ? shader::lightBuffersAll : shader::lightBuffersSome;
    plan.scenePasses.push_back(std::make_unique<LightBufferPass>(std::move(buffers)));
}

}  // namespace raygauge
