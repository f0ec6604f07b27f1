#include "opengl/renderer.hpp"

#include <utility>

#include "opengl/deform_pass.hpp"
#include "opengl/film.hpp"
#include "opengl/frame_timer.hpp"
#include "opengl/probe_pass.hpp"
#include "opengl/shadow_pass.hpp"
#include "pack/frame_data.hpp"
#include "pack/pass_times.hpp"

namespace raygauge::opengl {
namespace {

Settings withOwnFilm(Settings settings) {
    settings.film = FilmFormat::Rgba32F;
    return settings;
}

// The same passes as cubemap-vulkan: shadow maps, cube maps, forward. The context stays current while frames are in
// flight, since switching is slow, and is released between, so that the renderer can change threads.
class OpenGlRenderer final : public Renderer {
public:
    OpenGlRenderer(const Adapter& adapter, const PreparedScene& scene, const Settings& settings, Warn debug,
                   const Stopwatch& setup)
        : gl_(adapter.display, std::move(debug)),
          settings_(withOwnFilm(settings)),
          state_(scene.packed(), settings),
          textures_(gl_, state_.packed(), adapter.software),
          scene_(gl_, state_),
          programs_(shaderConstants(state_, choicesOf({Method::CubeMap, Backend::OpenGl}), settings_)),
          deformation_(context()),
          film_(context()),
          shadows_(context()),
          probes_(context()),
          camera_(context(), probes_.plan(), probes_.maps(), ForwardPass::Target::Camera) {
        glFinish();
        Context::check();
        gl_.release();
        info_ = {.device = adapter.name,
                 .software = adapter.software,
                 .setupMs = setup.milliseconds(),
                 .cubeMaps = probes_.plan().count(),
                 .settings = settings_};
    }

    void submit(const Pose& pose, const View& view, const FrameOptions& options) override {
        if (submitted_ - finished_ == framesInFlight) throw Error("finish a frame before submitting a third");
        gl_.makeCurrent();
        const Stopwatch cpu;
        FrameSlot& slot = slots_[submitted_ % framesInFlight];
        state_.update(pose);
        slot.timer.begin();
        draw(slot.timer, view, options);
        slot.timer.end();
        slot.result = {.cpuMs = cpu.milliseconds(), .traffic = std::exchange(traffic_, {})};
        ++submitted_;
    }

    FrameResult finish() override {
        if (finished_ == submitted_) throw Error("there is no frame to finish");
        gl_.makeCurrent();
        FrameSlot& slot = slots_[finished_++ % framesInFlight];
        slot.timer.finish(slot.result);
        if (finished_ == submitted_) {
            Context::check();
            gl_.release();
        }
        return slot.result;
    }

    Image image() override {
        if (submitted_ == 0 || finished_ != submitted_) throw Error("an image needs a frame, and all frames finished");
        gl_.makeCurrent();
        Image image = film_.read();
        Context::check();
        gl_.release();
        return image;
    }

    Image render(const Pose& pose, const View& view) override {
        shadows_.forget();
        probes_.forget();
        return Renderer::render(pose, view);
    }

    [[nodiscard]] RendererInfo info() const override {
        RendererInfo info = info_;
        info.gpuBytes = gl_.allocatedBytes();
        info.shadowMaps = shadows_.plan().info();
        return info;
    }

private:
    struct FrameSlot {
        FrameTimer timer;
        FrameResult result;
    };

    RenderContext context() { return {gl_, settings_, state_, textures_, programs_, traffic_}; }

    void draw(FrameTimer& timer, const View& view, const FrameOptions& options) {
        const bool redrawMaps = options.redrawMaps || settings_.updates == Updates::All;
        scene_.update(gl_, state_);
        for (uint32_t sample = 0; sample < settings_.samples; ++sample) {
            const shader::Frame frame = frameData(state_, settings_, view, sample, options);
            scene_.setFrame(frame);
            timer.endPass("upload");
            if (sample == 0 && deformation_.run()) timer.endPass(deformPass);
            if (sample == 0 && shadows_.draw(frame, redrawMaps)) timer.endPass(shadowMapPass);
            if (sample == 0 && probes_.draw(redrawMaps)) timer.endPass(cubeMapPass);

            camera_.list().collectCamera(frame);
            camera_.draw(film_.framebuffer(), film_.size());
            traffic_.storedBytes += imageBytes(GL_RGBA32F, film_.size());
            timer.endPass("forward");
            if (settings_.samples == 1) continue;
            film_.addSample();
            timer.endPass("accumulate");
        }
    }

    Context gl_;
    Settings settings_;
    SceneState state_;
    GpuTextures textures_;
    GpuScene scene_;
    Programs programs_;
    AttachmentTraffic traffic_;
    DeformPass deformation_;
    Film film_;
    ShadowPass shadows_;
    ProbePass probes_;
    ForwardPass camera_;
    std::array<FrameSlot, framesInFlight> slots_;
    uint64_t submitted_ = 0;
    uint64_t finished_ = 0;
    RendererInfo info_;
};

}  // namespace

std::unique_ptr<Renderer> createRenderer(const Adapter& adapter, const PreparedScene& scene, const Settings& settings,
                                         Warn debug) {
    return std::make_unique<OpenGlRenderer>(adapter, scene, settings, std::move(debug), Stopwatch());
}

}  // namespace raygauge::opengl
