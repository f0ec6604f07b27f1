#include "render/vulkan_renderer.hpp"

#include <cstring>

#include "gpu/errors.hpp"
#include "pack/pass_times.hpp"
#include "render/culling/cluster_culler.hpp"
#include "render/film.hpp"
#include "render/frame_plan.hpp"

namespace raygauge {
namespace {

using gpu::Use;

static_assert(offsetof(RayCounts, shadow) == shader::rayShadow * sizeof(uint64_t) &&
              offsetof(RayCounts, secondary) == shader::raySecondary * sizeof(uint64_t));

std::vector<ImageUses> usesOf(const FramePlan& plan) {
    std::vector<ImageUses> uses;
    std::ranges::transform(plan.imagePasses, std::back_inserter(uses), &ImagePassPlan::uses);
    return uses;
}

struct FrameSlot {
    FrameSlot(const gpu::Allocator& allocator, const FramePlan& plan, uint32_t samples)
        : rays(allocator, "ray counts", sizeof(RayCounts), {}, gpu::Residence::Readback),
          commands(allocator, plan.scenePasses.size() + samples * (1 + plan.imagePasses.size())) {}

    gpu::Buffer rays;
    gpu::Commands commands;
    bool countsRays = false;
    double cpuMs = 0.0;
    Stopwatch running;  // since the GPU could start on it
};

// The frame loop around a FramePlan.
class VulkanRenderer final : public Renderer {
public:
    VulkanRenderer(std::shared_ptr<const gpu::Device> device, Setup setup, const Recipe& recipe,
                   const PreparedScene& scene, const Stopwatch& stopwatch)
        : device_(std::move(device)),
          allocator_(setup.commands.allocator()),
          recipe_(recipe),
          size_{settings().width, settings().height},
          state_(scene.packed(), settings()),
          scene_(setup.commands, setup.shared, state_, recipe_),
          plan_(planFrame({*device_, recipe_, state_, scene_}, setup)),
          images_(allocator_, size_, plan_.images, usesOf(plan_), plan_.output),
          bands_(size_),
          rayCounters_(allocator_, "ray counters", sizeof(RayCounts)),
          slots_{FrameSlot(allocator_, plan_, settings().samples), FrameSlot(allocator_, plan_, settings().samples)} {
        for (const ImagePassPlan& pass : plan_.imagePasses) {
            imagePasses_.push_back(pass.create({images_, imagePasses_.size()}, setup));
        }
        scene_.addresses().rayCounters = rayCounters_.addressWords();
        setup.commands.submit();
        setup.commands.wait();
        setupMs_ = stopwatch.milliseconds();
    }

    void submit(const Pose& pose, const View& view, const FrameOptions& options) override {
        if (submitted_ - finished_ == framesInFlight) throw Error("finish a frame before submitting a third");
        const Stopwatch cpu;
        FrameSlot& slot = slots_[submitted_ % framesInFlight];
        state_.update(pose);
        gpu::guarded([&] {
            const auto lock = device_->lockQueue();  // what is recorded depends on what a shared atlas holds by then
            try {
                slot.commands.begin();
                record(slot, view, options);
                slot.commands.submit();
            } catch (...) {
                forEachPass(&Pass::abandonFrame);  // memory may have run out, and other renderers go on
                throw;
            }
        });
        slot.countsRays = options.countRays;
        slot.cpuMs = cpu.milliseconds();
        slot.running = {};
        ++submitted_;
    }

    FrameResult finish() override {
        if (finished_ == submitted_) throw Error("there is no frame to finish");
        FrameSlot& slot = slots_[finished_++ % framesInFlight];
        FrameResult result{.cpuMs = slot.cpuMs, .traffic = slot.commands.traffic()};
        const std::vector<PassTime> passes = gpu::guarded([&] {
            slot.commands.wait();
            return slot.commands.passTimes();
        });
        for (const PassTime& pass : passes) addPassTime(result, pass.name, pass.gpuMs);
        if (!device_->adapter().info.timestamps) result.gpuMs = slot.running.milliseconds();
        slots_[finished_ % framesInFlight].running = {};
        bands_.pace((result.gpuMs - result.mapsMs) / settings().samples);
        if (slot.countsRays) std::memcpy(&result.rays.primary, slot.rays.mapped().data(), sizeof(RayCounts));
        return result;
    }

    Image image() override {
        Image picture;
        copyImage(picture);
        readback_ = {};
        return picture;
    }

    void copyImage(Image& target) override {
        if (submitted_ == 0 || finished_ != submitted_) throw Error("an image needs a frame, and all frames finished");
        gpu::guarded([&] { readFilm(allocator_, images_, filmScale(state_.packed(), settings()), readback_, target); });
    }

    Image render(const Pose& pose, const View& view) override {
        forEachPass(&Pass::forgetEarlierFrames);
        pastSamples_ = 0;
        return Renderer::render(pose, view);
    }

    [[nodiscard]] RendererInfo info() const override {
        const DeviceInfo& device = device_->adapter().info;
        RendererInfo info{.device = device.name,
                          .software = device.software,
                          .gpuBytes = allocator_.heldBytes(),
                          .setupMs = setupMs_,
                          .settings = settings(),
                          .hasHistory = plan_.reprojects};
        info.settings->width = recipe_.outputSize.width;
        info.settings->height = recipe_.outputSize.height;
        forEachPass([&](const Pass& pass) { pass.describe(info); });
        return info;
    }

private:
    [[nodiscard]] const Settings& settings() const { return recipe_.settings; }

    void forEachPass(const std::function<void(Pass&)>& visit) const {
        for (const auto& pass : plan_.scenePasses) visit(*pass);
        for (const auto& pass : imagePasses_) visit(*pass);
    }

    shader::Frame nextSample(const View& view, const FrameOptions& options, uint32_t sample) {
        shader::Frame constants = frameData(state_, settings(), view, sample, options);
        constants.countRays = options.countRays ? 1U : 0U;
        // Textures keep part of the detail that the larger picture can show. All of it would alias.
        constants.sampleWidth *=
            std::sqrt(static_cast<float>(size_.height) / static_cast<float>(recipe_.outputSize.height));
        setNoiseIndex(constants, settings().rayRate, plan_.reprojects ? pastSamples_ : sample);
        constants.pastClipFromWorld = std::exchange(pastClipFromWorld_, constants.clipFromWorld);
        constants.hasPast = pastSamples_++ > 0 ? 1U : 0U;
        return constants;
    }

    void recordSample(gpu::Commands& commands, const View& view, const FrameOptions& options, uint32_t sample) {
        const shader::Frame constants = nextSample(view, options, sample);
        const FrameInputs frame{constants, bands_, options.redrawMaps || settings().updates == Updates::All};

        commands.pass("upload", [&] {
            if (sample == 0) scene_.update(commands, state_);
            if (sample == 0 && options.countRays) commands->fillBuffer(rayCounters_.handle(), 0, VK_WHOLE_SIZE, 0);
            scene_.setFrame(commands, constants);
            commands.barrier(Use::TransferWrite, Use::Anything);
        });
        if (sample == 0) {
            for (const auto& pass : plan_.scenePasses) pass->record(commands, frame);
        }
        for (size_t i = 0; i < imagePasses_.size(); ++i) {
            if (commands.dueForSplit()) commands.split();
            commands.pass(plan_.imagePasses[i].name, [&] {
                images_.beginPass(commands, i);
                imagePasses_[i]->record(commands, frame);
            });
        }
    }

    void record(FrameSlot& slot, const View& view, const FrameOptions& options) {
        gpu::Commands& commands = slot.commands;
        for (uint32_t sample = 0; sample < settings().samples; ++sample) {
            if (sample > 0) {
                commands.split();
                commands.barrier(Use::Anything, Use::Anything);
            }
            recordSample(commands, view, options, sample);
        }

        if (!options.countRays) return;
        commands.barrier(Use::Storage, Use::TransferRead);
        commands->copyBuffer(rayCounters_.handle(), slot.rays.handle(), vk::BufferCopy{.size = sizeof(RayCounts)});
        commands.barrier(Use::TransferWrite, Use::HostRead);
    }

    std::shared_ptr<const gpu::Device> device_;
    gpu::Allocator allocator_;
    Recipe recipe_;
    vk::Extent2D size_;
    SceneState state_;
    GpuScene scene_;
    FramePlan plan_;
    FrameImages images_;
    std::vector<std::unique_ptr<Pass>> imagePasses_;
    Bands bands_;
    gpu::Buffer readback_;
    gpu::Buffer rayCounters_;
    std::array<FrameSlot, framesInFlight> slots_;  // last, so that they wait for the GPU before anything is freed
    glm::mat4 pastClipFromWorld_{0.0F};
    uint32_t pastSamples_ = 0;
    uint64_t submitted_ = 0;
    uint64_t finished_ = 0;
    double setupMs_ = 0.0;
};

}  // namespace

std::unique_ptr<Renderer> createVulkanRenderer(std::shared_ptr<const gpu::Device> device, gpu::SharedResources& shared,
                                               const Recipe& recipe, const PreparedScene& scene) {
    const Stopwatch stopwatch;
    Recipe complete = recipe;
    complete.settings.culling = recipe.choices.rasterizes()
                                    ? chooseCulling(device->adapter(), *scene.packed(), recipe.settings.culling)
                                    : Culling::Cpu;
    gpu::Commands setup{gpu::Allocator(*device)};
    setup.begin();
    return std::make_unique<VulkanRenderer>(std::move(device), Setup{setup, shared}, complete, scene, stopwatch);
}

}  // namespace raygauge
