#include "viewer/viewer.hpp"

#include <SDL_clipboard.h>
#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "viewer/camera_controller.hpp"
#include "viewer/display.hpp"
#include "viewer/presenter.hpp"
#include "viewer/session.hpp"
#include "viewer/shortcuts.hpp"
#include "viewer/ui/panels.hpp"
#include "viewer/window.hpp"

namespace raygauge::viewer {
namespace {

using namespace std::chrono_literals;

constexpr auto idleInterval = 150ms;
constexpr auto softwareInterval = 40ms;  // leaves most of the processor to the renderer
constexpr auto resizeDelay = 250ms;
constexpr int framesToSettle = 3;  // Dear ImGui sizes a window by its contents in the frame before
constexpr double secondsToCrossScene = 8.0;

class Viewer {
public:
    explicit Viewer(const LaunchOptions& launch)
        : launch_(launch),
          window_(launch.uiScale),
          session_(launch, Window::wake),
          model_(session_.model()),
          presenter_(window_, launch.device, model_.deviceInfo()) {
        window_.show(launch.windowSize, model_.deviceInfo().software ? 0.0F : 0.75F);
        session_.resize(windowPixels_ = window_.pixels());
    }

    void run() {
        while (!model_.quitting && !launch_.interrupted()) {
            const Clock::time_point start = Clock::now();
            const bool eager = window_.visible() && (framesDue_ > 0 || moving());
            const std::vector<SDL_Event> events = Window::takeEvents(eager ? 0ms : idleInterval);
            if (session_.receive()) ++pictureRevision_;
            if (followWindowSize() || !events.empty()) framesDue_ = std::max(framesDue_, 1);
            if (!window_.visible()) {
                for (const SDL_Event& event : events) handle(event);
            } else if (framesDue_ > 0 || moving() || model_.activity || !model_.notices.empty()) {
                frame(events);
            }
            session_.dispatch();
            if (model_.deviceInfo().software) std::this_thread::sleep_until(start + softwareInterval);
        }
        SDL_HideWindow(window_.handle());  // the other threads may take a while to stop
    }

private:
    void frame(std::span<const SDL_Event> events) {
        if (window_.rescale()) presenter_.loadFont();
        Window::beginFrame();  // first, since it decides which input the panels capture
        advance();
        for (const SDL_Event& event : events) handle(event);
        if (model_.showsWidgets && model_.job.scene) {
            controlPanel(model_);
            timingPanel(model_);
        }
        overlays(model_);
        if (model_.prompt) techniquePrompt(model_);
        ImGui::Render();
        if (model_.copyWanted) copy(*std::exchange(model_.copyWanted, std::nullopt));
        session_.dispatch();  // so that the renderer works while this thread waits for the display

        if (presenter_.present(backdrop(), *ImGui::GetDrawData(), model_.vsync))
            framesDue_ = std::max(framesDue_ - 1, 0);
        if (!model_.shown.sides.empty()) window_.setTitle(title());
    }

    void handle(const SDL_Event& event) {
        if (event.type != SDL_USEREVENT) framesDue_ = framesToSettle;
        if (event.type == SDL_QUIT) model_.quitting = true;
        if (event.type == SDL_DROPFILE) model_.fileWanted = event.drop.file;
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);

        const ImGuiIO& io = ImGui::GetIO();
        const bool held = model_.screenshotWanted;
        const bool typing = io.WantTextInput || model_.prompt;
        if (event.type == SDL_KEYDOWN && event.key.repeat == 0 && !typing) pressKey(event.key.keysym, model_);
        controller_.handle(event, {io.WantCaptureMouse || held, typing || held}, window_.size(),
                           model_.job.params.viewpoint);
    }

    /// Plays the animation and flies the camera.
    void advance() {
        const Clock::time_point now = Clock::now();
        const double seconds =
            std::min(std::chrono::duration<double>(now - std::exchange(advanced_, now)).count(), 0.25);
        if (std::erase_if(model_.notices, [&](const Notice& notice) { return notice.expiry < now; }) > 0)
            framesDue_ = framesToSettle;
        if (!model_.job.scene) return;

        const LoadedScene& scene = *model_.job.scene;
        RenderParams& params = model_.job.params;
        if (model_.screenshotWanted || scene.duration == 0.0) model_.playing = false;
        if (model_.playing) params.time = std::fmod(params.time + seconds, scene.duration);
        controller_.fly(seconds * model_.speed * scene.size / secondsToCrossScene, params.viewpoint);
        if (params.viewpoint.node()) {
            if (std::exchange(posed_, model_.job.scene) != model_.job.scene) pose_.emplace(scene.scene());
            pose_->setTime(params.time);
            params.viewpoint.follow(*pose_);
        }
    }

    /// A new size needs new renderers, so the old picture is scaled until the resizing stops. Returns whether it has.
    bool followWindowSize() {
        if (window_.visible() && std::exchange(windowPixels_, window_.pixels()) != windowPixels_)
            resized_ = Clock::now();
        if (!resized_ || Clock::now() - *resized_ < resizeDelay) return false;
        resized_.reset();
        session_.resize(windowPixels_);
        return true;
    }

    void copy(const std::string& line) {
        const bool copied = SDL_SetClipboardText(line.c_str()) == 0;
        model_.notify(copied ? "Copied to the clipboard" : SDL_GetError(), !copied);
        launch_.printResult(line + "\n");
    }

    [[nodiscard]] bool moving() const { return model_.playing || controller_.flying(); }

    [[nodiscard]] Backdrop backdrop() const {
        const Picture& picture = model_.shown;
        Backdrop backdrop{picture.sides, pictureRevision_, picture.job.grid().size, picture.enlargement};
        for (size_t side = 0; side < picture.sides.size(); ++side)
            backdrop.exposures.at(side) = exposureOf(picture, side, session_.shownExposure());
        backdrop.divider = model_.divider;
        return backdrop;
    }

    [[nodiscard]] std::string title() const {
        const auto& [scene, params] = model_.shown.job;
        return fmt::format("{}, {}{}, {}x{} - Raygauge", scene->scene().name, params.spelling(leftSide),
                           params.isSplit() ? " | " + params.spelling(rightSide) : "", params.settings.width,
                           params.settings.height);
    }

    const LaunchOptions& launch_;
    Window window_;
    Session session_;
    Model& model_;
    Presenter presenter_;
    CameraController controller_;
    std::shared_ptr<const LoadedScene> posed_;
    std::optional<Pose> pose_;  // for following animated cameras; the render thread has its own
    Clock::time_point advanced_ = Clock::now();
    glm::uvec2 windowPixels_{0};
    std::optional<Clock::time_point> resized_;
    uint64_t pictureRevision_ = 0;
    int framesDue_ = framesToSettle;
};

}  // namespace

void run(const LaunchOptions& launch) {
    Viewer(launch).run();
}

}  // namespace raygauge::viewer
