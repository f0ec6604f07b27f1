#include "viewer/model.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/require.hpp"
#include "options/needs_backend.hpp"
#include "raygauge/names.hpp"
#include "viewer/display.hpp"
#include "viewer/technique_edits.hpp"

namespace raygauge::viewer {
namespace {

/// The nearest index in a ring that is usable, or the same again.
size_t nextUsable(size_t start, size_t count, bool backwards, const std::function<bool(size_t)>& usable) {
    size_t index = start;
    do {
        index = (index + (backwards ? count - 1 : 1)) % count;
    } while (index != start && !usable(index));
    return index;
}

/// Whether pasted text is a path and not a technique. It need not exist: the loader then says what is wrong with it.
bool isPath(std::string_view text) {
    // In a spelling, a dot can only be part of a value, which follows an equals sign.
    const std::string_view start = text.substr(0, text.find('='));
    std::error_code ignored;
    return start.find_first_of("/.:") != std::string_view::npos || std::filesystem::is_regular_file(text, ignored);
}

}  // namespace

Model::Model(const LaunchOptions& launch, Device device)
    : autoScale(launch.autoScale.value_or(device.info().software)),
      vsync(launch.vsync),
      launch_(&launch),
      device_(std::move(device)) {
    job.params = {.settings = launch.settings, .stride = launch.stride};
    job.params.settings.samples = launch.samples.value_or(deviceInfo().software ? 4 : 32);
    place(leftSide, launch.left);
    if (launch.right) place(rightSide, *launch.right);
    job.params.showsReference = launch.reference.kind == ReferenceKind::Soft;
    job.params.referenceSamples = launch.reference.samples.value_or(deviceInfo().software ? 64 : 1024);
}

std::optional<std::string> Model::whyUnsupported(const Candidate& technique) const {
    const Technique preset = technique.preset;
    const Choices choices = choicesOf(preset, technique.applyTo(job.params.settings));
    return needsBackend(preset.backend, choices) ? device_.whyUnsupported(preset) : std::nullopt;
}

void Model::setTechnique(size_t side, Candidate technique) {
    try {
        place(side, std::move(technique));
    } catch (const Error& error) {
        showError(error.what());
    }
}

void Model::enterTechnique(size_t side, std::string_view text) {
    place(side, parseCandidate(text, namedTechniques()));
}

void Model::nextPreset(size_t side, bool backwards) {
    if (side >= job.params.techniques.size()) return;
    Candidate& current = job.params.techniques[side];
    const size_t start = std::ranges::find(allTechniques, current.preset) - allTechniques.begin();
    const auto usable = [&](size_t index) { return canDraw(withPreset(current, allTechniques.at(index))); };
    current = withPreset(current, allTechniques.at(nextUsable(start, allTechniques.size(), backwards, usable)));
    if (side == leftSide) job.params.showsReference = false;
}

void Model::toggleSplit() {
    if (!job.params.isSplit()) {
        setTechnique(rightSide, defaultRight());
        return;
    }
    lastRight_ = job.params.techniques[rightSide];
    job.params.techniques.pop_back();
}

void Model::openPrompt(size_t side) {
    const RenderParams& params = job.params;
    const std::string spelling = params.spelling(params.isSplit() ? side : leftSide);
    prompt = Prompt{.side = side};
    spelling.copy(prompt->text.data(), prompt->text.size() - 1);
}

void Model::paste(size_t side, std::string_view text) {
    const std::string_view firstLine = text.substr(0, text.find_first_of("\r\n"));
    if (firstLine.empty()) return;
    const bool named =
        std::ranges::count(namedTechniques(), firstLine.substr(0, firstLine.find('+')), &Candidate::name) > 0;
    if (!named && isPath(firstLine)) {
        fileWanted = firstLine;
        return;
    }
    try {
        enterTechnique(side, firstLine);
    } catch (const Error& error) {
        showError(error.what());
    }
}

void Model::open(std::shared_ptr<const LoadedScene> scene) {
    const Workload& workload = scene->document.workload;
    job.params.viewpoint = scene->start;
    job.params.time = workload.shot.time;
    job.params.lights = {scene->scene().falloff};
    exposure = workload.exposure.value_or(workload.scene.exposure());
    playing = false;
    savedViews = scene->document.views;
    viewIndex_.reset();
    job.scene = std::move(scene);
}

void Model::frameEverything() {
    const Settings& settings = job.params.settings;
    job.params.viewpoint.frame(job.scene->bounds, static_cast<double>(settings.width) / settings.height);
}

void Model::jumpToCamera(size_t index) {
    if (index < job.scene->cameras.size()) job.params.viewpoint = job.scene->cameras[index].viewpoint;
}

void Model::meterExposure() {
    if (shown.sides.empty() || shown.job.params.settings.debugView != DebugView::None) return;
    exposure = std::clamp(meteredExposure(shown.sides.front()).value_or(exposure), -100.0F, 100.0F);
}

void Model::nextDebugView(bool backwards) {
    DebugView& view = job.params.settings.debugView;
    view = static_cast<DebugView>(nextUsable(static_cast<size_t>(view), wordsOf<DebugView>.size(), backwards,
                                             [&](size_t i) { return !whyNoDebugView(static_cast<DebugView>(i)); }));
}

std::optional<std::string> Model::whyNoDebugView(DebugView view) const {
    if (job.params.isSplit() && !job.params.whyUnavailable(view, rightSide)) return std::nullopt;
    return job.params.whyUnavailable(view, leftSide);
}

void Model::copyCommand(CommandKind kind) {
    copyWanted = job.scene->document.commandLine(kind, job.params, exposure);
}

void Model::notify(std::string text, bool error) {
    constexpr size_t mostNotices = 4;
    if (notices.size() == mostNotices) notices.pop_front();
    notices.push_back({std::move(text), error, Clock::now() + std::chrono::seconds(error ? 20 : 4)});
}

void Model::showError(std::string_view message) {
    notify(std::string(message), true);
    launch_->warn(message);
}

void Model::requireDrawable(const Candidate& technique) const {
    within(technique.name, [&] {
        validate(technique);
        validate(technique.preset, technique.applyTo(job.params.settings));
    });
    if (const auto reason = whyUnsupported(technique))
        throw UnsupportedError(fmt::format("{}: {}", technique.name, *reason));
}

bool Model::canDraw(const Candidate& technique) const {
    try {
        requireDrawable(technique);
        return true;
    } catch (const Error&) {
        return false;
    }
}

void Model::place(size_t side, Candidate technique) {
    requireDrawable(technique);
    std::vector<Candidate>& techniques = job.params.techniques;
    techniques.resize(std::max(techniques.size(), side + 1));
    techniques[side] = std::move(technique);
    if (side == leftSide) job.params.showsReference = false;
}

Candidate Model::defaultRight() const {
    if (lastRight_) return *lastRight_;
    if (job.params.showsReference) return job.params.techniques[leftSide];
    // The raster technique differs most from the others. Both of these run on any device.
    const bool rasterOnLeft = job.params.techniques[leftSide].preset.method == Method::CubeMap;
    return candidateOf(rasterOnLeft ? Technique{Method::Full, Backend::Compute}
                                    : Technique{Method::CubeMap, Backend::Vulkan});
}

}  // namespace raygauge::viewer
