// Shadows from an atlas of depth maps.
#include <fmt/core.h>

#include "pack/pass_times.hpp"
#include "raygauge/names.hpp"
#include "render/choices.hpp"
#include "render/shadows/casters.hpp"

namespace raygauge {
namespace {

using gpu::Use;
using Usage = vk::ImageUsageFlagBits;

vk::raii::Sampler comparisonSampler(const gpu::Device& device) {
    return device->createSampler({.magFilter = vk::Filter::eLinear,
                                  .minFilter = vk::Filter::eLinear,
                                  .addressModeU = vk::SamplerAddressMode::eClampToEdge,
                                  .addressModeV = vk::SamplerAddressMode::eClampToEdge,
                                  .compareEnable = VK_TRUE,
                                  .compareOp = vk::CompareOp::eGreaterOrEqual});
}

// The image, the tables that say where each map lies in it, and the plan that knows what they hold.
struct Atlas {
    Atlas(gpu::Commands& setup, const RenderContext& context, const ShadowDemand& demand)
        : plan(context.state, demand, context.recipe.settings, context.device.adapter().limits.maxImageDimension2D),
          image(
              setup.allocator(), "shadow atlas",
              {.format = gpu::depthFormat,
               .size = {plan.atlasSize().x, plan.atlasSize().y},
               .usage = Usage::eDepthStencilAttachment | Usage::eSampled |
                        (context.state.dynamic() ? Usage::eTransferSrc | Usage::eTransferDst : vk::ImageUsageFlags())}),
          lights(setup.createBuffer("light shadows", plan.lights())),
          views(setup.createBuffer("shadow views", plan.views())) {
        setup.transition(image, Use::Discard, Use::Sampled);
    }

    mutable ShadowPlan plan;  // guarded by the queue's lock, which a renderer holds while it records
    gpu::Image image;
    gpu::Buffer lights;
    gpu::Buffer views;
};

// Where nothing moves, techniques that ask for the same maps share one atlas.
std::shared_ptr<const Atlas> atlasFor(const RenderContext& context, Setup setup) {
    const Settings& settings = context.recipe.settings;
    const ShadowDemand demand(context.state, context.recipe.choices, settings);
    if (context.state.dynamic() || context.state.lights().anyMoving() || settings.shadowUpdates) {
        return std::make_shared<const Atlas>(setup.commands, context, demand);
    }
    const std::string key = fmt::format("{} {} {} {} {} {}", demand.hash(), settings.lodError, word(settings.alphaTest),
                                        settings.shadowMemoryMiB, settings.rangeScale,
                                        static_cast<double>(settings.width) / settings.height);
    return setup.shared.getByKey<Atlas>(std::hash<std::string>()(key), setup.commands, context, demand);
}

class ShadowPass final : public Pass {
public:
    ShadowPass(const RenderContext& context, Setup setup)
        : state_(context.state),
          atlas_(atlasFor(context, setup)),
          sampler_(comparisonSampler(context.device)),
          depthSampler_(context.device->createSampler({})),
          limitsUpdates_(context.recipe.settings.shadowUpdates.has_value()),
          casters_(context.recipe.settings.culling == Culling::Cpu
                       ? createCpuCulledCasters(context, atlas_->image)
                       : createGpuCulledCasters(context, setup, atlas_->image, atlas_->plan.views().size())),
          info_{.bytes = atlas_->plan.bytes()} {
        context.scene.addresses().lightShadows = atlas_->lights.addressWords();
        context.scene.addresses().shadowViews = atlas_->views.addressWords();
    }

    void record(gpu::Commands& commands, const FrameInputs& frame) override {
        if (std::exchange(forgotten_, false)) atlas_->plan.forget();
        const ShadowWork& work = atlas_->plan.update(state_, frame.constants, frame.redrawMaps);
        info_ = atlas_->plan.info();
        if (!work.empty()) commands.pass(shadowMapPass, [&] { carryOut(commands, work); });
    }

    void forgetEarlierFrames() override {
        forgotten_ = true;
        casters_->forgetEarlierFrames();
    }
    void abandonFrame() override { atlas_->plan.abandonWork(); }
    void describe(RendererInfo& info) const override {
        info.shadowMaps = info_;
        info.hasHistory = info.hasHistory || limitsUpdates_;
    }

    [[nodiscard]] const ShadowPlan& plan() const { return atlas_->plan; }
    [[nodiscard]] std::array<gpu::Binding, 2> bindings() const {
        return {gpu::sampledImage(shader::bindingShadowAtlas, atlas_->image, *sampler_),
                gpu::sampledImage(shader::bindingShadowDepths, atlas_->image, *depthSampler_)};
    }

private:
    void carryOut(gpu::Commands& commands, const ShadowWork& work) {
        commands.upload(atlas_->views, atlas_->plan.views().subspan(work.views.first, work.views.count),
                        work.views.first);
        commands.barrier(Use::TransferWrite, Use::SceneRead);
        if (work.mapCount() == 0) return;

        commands.transition(atlas_->image, Use::Sampled, Use::DepthAttachment);
        drawCasters(commands, Mobility::Any, work.whole);
        drawCasters(commands, Mobility::Still, work.still);
        if (!work.copies.empty()) copyTiles(commands, work.copies);
        drawCasters(commands, Mobility::Moving, work.moving);
        commands.transition(atlas_->image, Use::DepthAttachment, Use::Sampled);
    }

    void drawCasters(gpu::Commands& commands, Mobility casters, std::vector<ShadowDraw> maps) {
        sortByPlace(maps);
        casters_->draw(commands, casters, maps);
    }

    void copyTiles(gpu::Commands& commands, std::span<const ShadowCopy> copies) const {
        constexpr vk::ImageSubresourceLayers depth{vk::ImageAspectFlagBits::eDepth, 0, 0, 1};
        const auto offset = [](glm::ivec2 corner) { return vk::Offset3D{corner.x, corner.y, 0}; };
        const gpu::Image& image = atlas_->image;
        std::vector<vk::ImageCopy> regions;
        for (const auto& [from, to, size] : copies) {
            regions.push_back({depth, offset(from), depth, offset(to), {size, size, 1}});
            commands.countLoad(image, {size, size});
            commands.countStore(image, {size, size});
        }
        commands.transition(image, Use::DepthAttachment, Use::TransferWithin);
        commands->copyImage(image.handle(), vk::ImageLayout::eGeneral, image.handle(), vk::ImageLayout::eGeneral,
                            regions);
        commands.transition(image, Use::TransferWithin, Use::DepthAttachment);
    }

    const SceneState& state_;
    std::shared_ptr<const Atlas> atlas_;
    vk::raii::Sampler sampler_;
    vk::raii::Sampler depthSampler_;
    bool limitsUpdates_;
    std::unique_ptr<ShadowCasters> casters_;
    ShadowMapInfo info_;  // of this renderer's last frame
    bool forgotten_ = false;
};

}  // namespace

void addShadowMaps(FramePlan& plan, const RenderContext& context, Setup setup) {
    auto pass = std::make_unique<ShadowPass>(context, setup);
    std::ranges::copy(pass->bindings(), std::back_inserter(plan.bindings));
    plan.shadows = &pass->plan();
    plan.scenePasses.push_back(std::move(pass));
}

}  // namespace raygauge
