#include "render/vulkan_renderer.hpp"

#include <cstring>

#include "gpu/errors.hpp"
#include "pack/frame_data.hpp"
#include "render/passes.hpp"

namespace raygauge {
namespace {

using gpu::Use;

constexpr uint32_t maxPassesPerFrame = 8;
constexpr uint32_t maxPassesPerSample = 4;

static_assert(offsetof(RayCounts, shadow) == shader::rayShadow * sizeof(uint64_t) &&
              offsetof(RayCounts, secondary) == shader::raySecondary * sizeof(uint64_t));

std::unique_ptr<Passes> createPasses(const RenderContext& context, Technique technique, gpu::Commands& setup) {
    return technique.method == Method::CubeMap ? createCubeMapPasses(context, setup)
                                               : createTracedPasses(context, technique, setup);
}

std::unique_ptr<gpu::Commands> beginSetup(const gpu::Device& device) {
    auto commands = std::make_unique<gpu::Commands>(device);
    commands->begin();
    return commands;
}

struct FrameSlot {
    FrameSlot(const gpu::Device& device, const Settings& settings)
        : rays(device, sizeof(RayCounts), {}, gpu::Residence::Readback),
          commands(device, maxPassesPerFrame + maxPassesPerSample * settings.samples) {}

    gpu::Buffer rays;
    gpu::Commands commands;
    bool countsRays = false;
    double cpuMs = 0.0;
};

// The frame loop around any Vulkan technique's passes.
class VulkanRenderer final : public Renderer {
public:
    VulkanRenderer(std::shared_ptr<const gpu::Adapter> adapter, Technique technique, const PreparedScene& scene,
                   const Settings& settings, const Stopwatch& setup)
        : device_(std::move(adapter), technique.backend),
          setup_(beginSetup(device_)),
          settings_(settings),
          state_(scene.packed(), settings.lightCulling),
          scene_(*setup_, state_, settings_),
          film_(device_, scene_, settings_),
          rayCounters_(device_, sizeof(RayCounts)),
          passes_(createPasses({device_, settings_, state_, scene_, film_}, technique, *setup_)),
          slots_{FrameSlot(device_, settings_), FrameSlot(device_, settings_)} {
        scene_.addresses().rayCounters = rayCounters_.addressWords();
        setup_->submit();
        setup_->wait();
        setup_.reset();
        setupMs_ = setup.milliseconds();
    }

    void submit(const Pose& pose, const View& view, const FrameOptions& options) override {
        if (submitted_ - finished_ == framesInFlight) throw Error("finish a frame before submitting a third");
        const Stopwatch cpu;
        FrameSlot& slot = slots_[submitted_ % framesInFlight];
        state_.update(pose);
        gpu::guarded([&] {
            slot.commands.begin();
            record(slot, view, options);
            slot.commands.submit();
        });
        slot.countsRays = options.countRays;
        slot.cpuMs = cpu.milliseconds();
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
        film_.pace((result.gpuMs - result.mapsMs) / settings_.samples);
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
        gpu::guarded([&] { film_.read(device_, readback_, target); });
    }

    Image render(const Pose& pose, const View& view) override {
        passes_->forgetEarlierFrames();
        return Renderer::render(pose, view);
    }

    [[nodiscard]] RendererInfo info() const override {
        const DeviceInfo& device = device_.adapter().info;
        RendererInfo info{.device = device.name,
                          .software = device.software,
                          .gpuBytes = device_.allocatedBytes(),
                          .setupMs = setupMs_};
        passes_->describe(info);
        return info;
    }

private:
    void record(FrameSlot& slot, const View& view, const FrameOptions& options) {
        gpu::Commands& commands = slot.commands;
        scene_.update(commands, state_);
        if (options.countRays) commands->fillBuffer(rayCounters_.handle(), 0, VK_WHOLE_SIZE, 0);

        for (uint32_t sample = 0; sample < settings_.samples; ++sample) {
            shader::Frame frame = frameData(state_, settings_, view, sample, options);
            frame.countRays = options.countRays ? 1U : 0U;
            if (sample > 0) {
                commands.split();
                commands.barrier(Use::Anything, Use::Anything);
            }
            scene_.setFrame(commands, frame);
            commands.barrier(Use::TransferWrite, Use::Anything);
            commands.endPass("upload");

            if (sample == 0) passes_->prepare(commands, frame, options.redrawMaps || settings_.updates == Updates::All);
            passes_->draw(commands, frame);
            film_.addSample(commands, sample);
        }

        if (!options.countRays) return;
        commands.barrier(Use::Storage, Use::TransferRead);
        commands->copyBuffer(rayCounters_.handle(), slot.rays.handle(), vk::BufferCopy{.size = sizeof(RayCounts)});
        commands.barrier(Use::TransferWrite, Use::HostRead);
    }

    gpu::Device device_;
    std::unique_ptr<gpu::Commands> setup_;  // only while constructing
    Settings settings_;
    SceneState state_;
    GpuScene scene_;
    Film film_;
    gpu::Buffer readback_;
    gpu::Buffer rayCounters_;
    std::unique_ptr<Passes> passes_;
    std::array<FrameSlot, framesInFlight> slots_;  // last, so that they wait for the GPU before anything is freed
    uint64_t submitted_ = 0;
    uint64_t finished_ = 0;
    double setupMs_ = 0.0;
};

}  // namespace

std::unique_ptr<Renderer> createVulkanRenderer(std::shared_ptr<const gpu::Adapter> adapter, Technique technique,
                                               const PreparedScene& scene, const Settings& settings) {
    return gpu::guarded(
        [&] { return std::make_unique<VulkanRenderer>(std::move(adapter), technique, scene, settings, Stopwatch()); });
}

}  // namespace raygauge
