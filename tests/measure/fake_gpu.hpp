#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "raygauge/measure.hpp"

namespace raygauge::test {

/// A GPU with one queue and a clock of its own, so that every time in a test is exact.
class FakeGpu {
public:
    struct Frame {
        Technique technique;
        Settings settings;
        const Pose* pose = nullptr;  ///< Valid only in `cost` and `paint`.
        View view;
        FrameOptions options;
        glm::dvec3 lastNodePosition{0.0};
    };

    double nowMs = 0.0;
    std::vector<Frame> frames;
    size_t renderersAlive = 0;
    size_t mostRenderers = 100;
    uint32_t cubeMaps = 1;
    FilmFormat defaultFilm = FilmFormat::Rgba32F;
    std::vector<Backend> lacks;
    std::string openGlDevice = "Fake 9000/PCIe/SSE2";
    std::vector<std::string> warnings;

    std::function<FrameResult(const Frame&)> cost = [](const Frame&) { return FrameResult{4.0, 1.0}; };
    std::function<uint64_t(const Frame&)> bytes = [](const Frame&) { return 0; };
    std::function<Image(const Frame&)> paint = [](const Frame& frame) {
        return Image(frame.settings.width, frame.settings.height, {0.5F, 0.5F, 0.5F, 0.0F});
    };

    [[nodiscard]] Bench bench() {
        Bench bench{.device = {.name = "Fake 9000", .driver = "1.0"}};
        bench.whyUnsupported = [this](Technique technique) {
            return std::ranges::count(lacks, technique.backend) > 0 ? std::optional<std::string>("no extension")
                                                                    : std::nullopt;
        };
        bench.createRenderer = [this, why = bench.whyUnsupported](Technique technique, const PreparedScene&,
                                                                  const Settings& settings) {
            const bool needsBackend =
                technique.method == Method::CubeMap || choicesOf(technique, settings).tracesRays();
            if (const auto reason = why(technique); reason && needsBackend) throw UnsupportedError(*reason);
            if (renderersAlive == mostRenderers) throw DeviceError("out of memory");
            return std::make_unique<FakeRenderer>(*this, technique, settings);
        };
        bench.warn = [this](std::string_view warning) { warnings.emplace_back(warning); };
        bench.clockMs = [this] { return nowMs; };
        return bench;
    }

private:
    class FakeRenderer : public Renderer {
    public:
        FakeRenderer(FakeGpu& gpu, Technique technique, const Settings& settings)
            : gpu_(&gpu), frame_{technique, settings} {
            ++gpu_->renderersAlive;
        }
        ~FakeRenderer() override { --gpu_->renderersAlive; }

        void submit(const Pose& pose, const View& view, const FrameOptions& options) override {
            if (queue_.size() == framesInFlight) throw std::logic_error("too many frames in flight");
            const auto lastNode = static_cast<uint32_t>(pose.scene().nodes.size() - 1);
            frame_ = {frame_.technique, frame_.settings, &pose, view, options, pose.worldFromNode(lastNode)[3]};
            gpu_->frames.push_back(frame_);
            const FrameResult result = gpu_->cost(frame_);
            gpu_->nowMs += result.cpuMs;
            busyUntilMs_ = std::max(busyUntilMs_, gpu_->nowMs) + result.gpuMs;
            queue_.emplace_back(result, busyUntilMs_);
        }

        FrameResult finish() override {
            const auto [result, doneMs] = queue_.at(0);
            queue_.pop_front();
            gpu_->nowMs = std::max(gpu_->nowMs, doneMs);
            return result;
        }

        Image image() override { return gpu_->paint(frame_); }

        [[nodiscard]] RendererInfo info() const override {
            RendererInfo info{frame_.technique.backend == Backend::OpenGl ? gpu_->openGlDevice : "Fake 9000"};
            if (frame_.technique.method == Method::ShadowMap) info.shadowMaps = {6, 128, 512, 1U << 20U};
            if (frame_.technique.method == Method::CubeMap) info.cubeMaps = gpu_->cubeMaps;
            info.hasHistory = frame_.settings.denoise == Denoise::Temporal;
            info.gpuBytes = gpu_->bytes(frame_);
            info.settings = frame_.settings;
            info.settings->film = frame_.settings.film.value_or(gpu_->defaultFilm);
            info.settings->lightBufferMemoryMiB =
                frame_.settings.lightBufferMemoryMiB.value_or(frame_.technique.backend == Backend::Compute ? 256 : 0);
            return info;
        }

    private:
        FakeGpu* gpu_;
        Frame frame_;
        double busyUntilMs_ = 0.0;
        std::deque<std::pair<FrameResult, double>> queue_;
    };
};

/// A floor 10 m square under two lamps. Its last node moves along +X at 60 m/s: a metre for each timed frame.
inline Scene lampScene() {
    Scene scene{.name = "lamps", .materials = {Material{}}, .sky = UniformSky{}};
    scene.meshes = {
        {"floor", {{.indices = {0, 1, 2, 0, 2, 3}, .positions = {{-5, 0, -5}, {-5, 0, 5}, {5, 0, 5}, {5, 0, -5}}}}}};
    scene.lights = {{.intensity = 5, .range = 8.0F}, {.intensity = 0.5F, .range = 8.0F}};
    scene.nodes = {{.mesh = 0}, {.transform = {{-2, 1, 0}}, .light = 0}, {.transform = {{2, 1, 0}}, .light = 1}, {}};
    scene.animations = {{"slide", {{.node = 3, .times = {0, 100}, .values = {0, 0, 0, 6000, 0, 0}}}}};
    return scene;
}

inline Workload lampWorkload() {
    return {PreparedScene(lampScene()), {.width = 32, .height = 32}, {lookAt({0, 3, 10}, {0, 0, 0})}, 0.0F};
}

}  // namespace raygauge::test
