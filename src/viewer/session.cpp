#include "viewer/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "raygauge/files.hpp"
#include "viewer/display.hpp"
#include "viewer/saved_views.hpp"

namespace raygauge::viewer {
namespace {

namespace fs = std::filesystem;

fs::path unusedName(const fs::path& folder, std::string_view extension) {
    for (uint32_t number = 1;; ++number) {
        fs::path file = folder / fmt::format("raygauge-{:04}.{}", number, extension);
        if (std::error_code ignored; !fs::exists(file, ignored)) return file;
    }
}

}  // namespace

Session::Session(const LaunchOptions& launch, std::function<void()> wake)
    : launch_(launch),
      device_(launch.device),
      model_(launch, device_),
      resolution_(device_.info().software),
      renderer_(device_, std::move(wake)) {
    startLoading(std::nullopt);
}

void Session::resize(const glm::uvec2& size) {
    RenderParams& params = model_.job.params;
    params.settings.width = std::min(size.x, maxImageSide);
    params.settings.height = std::min(size.y, maxImageSide);
    if (model_.autoScale) params.stride = resolution_.firstStride(size);
}

bool Session::receive() {
    receiveScene();
    RenderReport report = renderer_.collect(model_.shown);
    if (report.newPicture) {
        keepBrightness();
        model_.heatMapMax = applyHeatMap(model_.shown);
    }
    for (FrameTiming& frame : report.frames) record(std::move(frame));
    if (report.failure) recover(*report.failure);
    describeActivity(report);
    if (model_.shown.job.scene == model_.job.scene) shownExposure_ = model_.exposure;
    return report.newPicture;
}

void Session::dispatch() {
    if (model_.fileWanted && !loading_.valid()) startLoading(std::exchange(model_.fileWanted, std::nullopt));
    if (!model_.job.scene) return;
    if (model_.job != requested_) renderer_.request(requested_ = model_.job);
    if (model_.screenshotWanted && model_.shown.finished && model_.shown.job == model_.job) saveScreenshot();
    if (std::exchange(model_.viewsFileWanted, false)) saveViews();
}

void Session::startLoading(const std::optional<fs::path>& file) {
    if (file) loadingName_ = file->filename().string();
    loading_ = std::async(std::launch::async,
                          [&load = launch_.load, file] { return std::make_shared<const LoadedScene>(load(file)); });
}

void Session::receiveScene() {
    if (!loading_.valid() || loading_.wait_for(Clock::duration::zero()) != std::future_status::ready) return;
    try {
        model_.open(loading_.get());
        model_.history.clear();
    } catch (const std::exception& error) {
        if (!model_.job.scene) throw;
        model_.showError(error.what());
    }
}

// The plateau falloff has no physical unit, so the same lights look far brighter under it than under glTF's. When the
// user switches between the two, the exposure makes up for the difference.
void Session::keepBrightness() {
    const auto& [scene, params] = model_.shown.job;
    const bool metered = scene == model_.job.scene && params.settings.debugView == DebugView::None;
    const Brightness brightness{scene.get(), params.lights.falloff.curve != FalloffCurve::Gltf,
                                metered ? meteredExposure(model_.shown.sides.front()) : std::nullopt};
    const Brightness last = std::exchange(brightness_, brightness);
    if (last.scene == brightness.scene && last.plateau != brightness.plateau && last.exposure && brightness.exposure)
        model_.exposure += *brightness.exposure - *last.exposure;
}

void Session::record(FrameTiming frame) {
    RenderParams& params = model_.job.params;
    // A new scale would start a still view's refinement again, so only a moving view may change it.
    if (model_.autoScale && frame.preview && frame.grid.stride == params.stride) {
        double scalableMs = frame.wallMs;
        for (const FrameResult& side : frame.sides) scalableMs -= side.mapsMs;
        params.stride = resolution_.strideAfter(params.stride, scalableMs);
    }

    std::deque<FrameTiming>& history = model_.history;
    if (!history.empty() &&
        (history.back().spellings != frame.spellings || history.back().grid.filmSize() != frame.grid.filmSize())) {
        history.clear();
    }
    if (history.size() == Model::historyLength) history.pop_front();
    history.push_back(std::move(frame));
}

// Goes back to the job on the screen, unless there is none or that is the one that failed.
void Session::recover(const Failure& failure) {
    try {
        std::rethrow_exception(failure.cause);
    } catch (const std::exception& error) {
        if (!model_.shown.job.scene || model_.shown.job == failure.job) throw;
        model_.showError(error.what());
        model_.job = model_.shown.job;
        model_.exposure = shownExposure_;
        model_.playing = model_.screenshotWanted = model_.autoScale = false;
    }
}

void Session::describeActivity(const RenderReport& report) {
    std::optional<Activity>& activity = model_.activity;
    if (loading_.valid()) {
        activity = {"Loading " + loadingName_};
    } else if (report.building) {
        activity = {"Setting up " + *report.building};
    } else if (model_.screenshotWanted) {
        activity = {"Finishing the screenshot; Esc cancels", report.progress};
    } else if (report.progress > 0.0F && report.progress < 1.0F) {
        activity = {"Refining", report.progress};
    } else {
        activity.reset();
    }
}

void Session::saveViews() {
    if (viewsScene_.lock() != model_.job.scene) viewsFile_ = unusedName(launch_.screenshotFolder, "toml");
    viewsScene_ = model_.job.scene;
    try {
        saveFile(viewsFile_, viewsToToml(model_.savedViews));
    } catch (const OutputError& error) {
        model_.showError(error.what());
        return;
    }
    model_.notify(fmt::format("Saved {} in {}", model_.savedViews.back().name, viewsFile_.string()));
    launch_.printResult(viewsFile_.string() + "\n");
}

void Session::saveScreenshot() {
    model_.screenshotWanted = false;
    const fs::path file = unusedName(launch_.screenshotFolder, "png");
    try {
        savePng(file, screenshot(model_.shown, model_.exposure, model_.divider));
    } catch (const OutputError& error) {
        model_.showError(error.what());
        return;
    }
    model_.notify("Saved " + file.string());
    launch_.printResult(file.string() + "\n");
}

}  // namespace raygauge::viewer
