#include "cli/baseline.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "base/require.hpp"
#include "cli/console.hpp"
#include "cli/gate.hpp"
#include "cli/paths.hpp"
#include "cli/values.hpp"
#include "cli/views.hpp"
#include "io/output_set.hpp"
#include "measure/rounds.hpp"
#include "measure/softness_fields.hpp"
#include "raygauge/files.hpp"
#include "raygauge/report.hpp"

namespace raygauge::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view summaryName = "summary.md";

/// Settings that no option of the same name can restore: the view's, and the names of files.
constexpr auto restoredApart =
    std::to_array<std::string_view>({"camera", "eye", "fov", "sky", "model", "mirror-model", "mirror"});
/// These come from the scene's file, unless the report lists them as edits.
constexpr auto ofTheLights = std::to_array<std::string_view>({"falloff", "plateau", "plateau-absolute"});

bool isToBeReplayed(std::string_view name, const Value& value, const Run& run) {
    if (value == Value() || std::ranges::count(restoredApart, name) > 0 || name == "validate") return false;
    if (std::ranges::count(ofTheLights, name) > 0) {
        return std::ranges::any_of(run.lightEdits, [&](const std::string& edit) {
            return (edit + " ").starts_with(fmt::format("--{} ", name));
        });
    }
    // A default that was typed would draw a warning wherever it reaches nothing.
    for (Field size : softnessFields({})) {
        std::ranges::replace(size.name, '_', '-');
        if (size.name == name) return text(value) != text(size.value);
    }
    const auto row = std::ranges::find(flagOptions(), name, &OptionRow::name);
    return row == flagOptions().end() || text(value) != text(row->get({}));
}

void replaySettings(const Run& run, std::span<const Option> options) {
    const auto set = [&](std::string_view name, const std::string& typed) {
        const auto option = std::ranges::find(options, name, &Option::name);
        if (option != options.end()) within(name, [&] { option->set(typed); });
    };
    set("size", text(run.setting("width")) + "x" + text(run.setting("height")));
    for (auto [name, value] : run.settings) {
        std::ranges::replace(name, '_', '-');
        const auto* number = std::get_if<double>(&value);
        if (isToBeReplayed(name, value, run)) set(name, number != nullptr ? fmt::format("{}", *number) : text(value));
    }
}

void replayTechniques(const Report& old, CompareOptions& options) {
    require(!old.results.empty(), "it has no results to compare with");
    options.candidates.clear();
    for (const Result& result : old.results) {
        options.candidates.push_back(parseCandidate(result.spelling.empty() ? result.label : result.spelling));
        options.candidates.back().name = result.label;
    }
    options.budgetMs = old.budgetMs;
    options.images = old.results.front().error.has_value();
}

/// One that is left out would count as lost, and fail the gate only after the whole run.
void requireAllTechniques(const Report& old, std::span<const Candidate> candidates) {
    for (const Result& result : old.results) {
        const auto matches = [&](const Candidate& each) {
            return each.name == result.label || each.spelling() == result.spelling;
        };
        require(std::ranges::any_of(candidates, matches), "--techniques leaves out {}, which the baseline measured",
                result.label);
    }
}

/// A report has a file's name without its folder, so that runs on two machines compare. Its command may have more.
fs::path findFile(const Run& run, std::string_view flag, const std::string& name, const fs::path& report) {
    std::vector<fs::path> places;
    for (const fs::path word : split(run.command, " ='")) {
        if ((word.has_filename() ? word : word.parent_path()).filename() == name) places.push_back(word);
    }
    places.insert(places.end(), {name, report.parent_path() / name});
    for (const fs::path& place : places) {
        if (std::error_code ignored; fs::exists(place, ignored)) return place;
    }
    refuse("{}: it was made with --{} {}, which is not here; give --{} again", report.string(), flag, name, flag);
}

/// Reports of earlier versions have their one view among the settings, rounded.
std::vector<ReportedView> viewsOf(const Report& report) {
    if (!report.views.empty()) return report.views;
    const Run& run = report.run;
    ReportedView view{{}, parseTriple(text(run.setting("eye"))), parseTriple(text(run.setting("direction")))};
    if (run.setting("fov") != Value()) view.fov = parseNumber(text(run.setting("fov")), 0.01, 179);
    return {view};
}

/// One of the scene's cameras if it is still in that place, since that may move or be orthographic.
Shot shotAt(const ReportedView& old, SceneRequest request, const Scene& scene) {
    constexpr double rounding = 2e-5;
    request.camera.reset();
    request.eye = request.target = std::nullopt;
    request.fovDegrees = old.fov;
    const std::vector<uint32_t> cameras = cameraNodes(scene);
    std::vector<std::optional<uint32_t>> choices(cameras.begin(), cameras.end());
    if (cameras.empty()) choices.emplace_back();
    for (const std::optional<uint32_t> node : choices) {
        const Shot shot = makeShot(request, scene, node);
        const glm::dmat4& placed = shot.view.worldFromCamera;
        if (glm::distance(glm::dvec3(placed[3]), old.eye) < rounding &&
            glm::distance(-glm::dvec3(placed[2]), old.direction) < rounding &&
            glm::distance(glm::dvec3(placed[1]), old.up.value_or(placed[1])) < rounding)
            return shot;
    }
    require(old.fov.has_value(), "its orthographic camera is no longer in the scene, or has moved");
    Shot shot = shotOf({old.name, old.eye, old.eye + old.direction}, request, scene);
    if (old.up) {
        shot.view.worldFromCamera[0] = {glm::cross(old.direction, *old.up), 0.0};
        shot.view.worldFromCamera[1] = {*old.up, 0.0};
    }
    return shot;
}

}  // namespace

void Baseline::addOptions(Command& command, SceneRequest& scene, CompareOptions& options) {
    Option baseline =
        fileOption("baseline", "OLD.json", "Rerun this report, and exit with 1 if anything got worse", file_);
    baseline.set = [this, &scene, &options, setFile = baseline.set, others = command.options](std::string_view text) {
        setFile(text);
        file_ = reportFile(file_);
        old_ = loadReport(file_);
        within(file_.string(), [&] {
            replaySettings(old_->run, others);
            replayTechniques(*old_, options);
        });
    };
    std::vector<Option> added{std::move(baseline)};
    for (Option option : {toleranceOption(options_), noTimesOption(noTimes_), allowOption(options_)})
        added.emplace_back(std::move(option)).needs = "baseline";
    command.options.insert(command.options.begin() + 1, added.begin(), added.end());
}

void Baseline::complete(SceneRequest& scene, CompareOptions& options) const {
    if (!old_) return;
    requireAllTechniques(*old_, options.candidates);
    const Run& run = old_->run;
    const auto stored = [&](std::string_view key) { return run.setting(key) == Value() ? "" : text(run.setting(key)); };
    if (const std::string sky = stored("sky"); !sky.empty() && !scene.sky)
        scene.sky = isColor(sky) ? sky : findFile(run, "sky", sky, file_).string();
    if (const std::string model = stored("model"); !model.empty() && scene.model.empty())
        scene.model = findFile(run, "model", model, file_);
    if (const std::string model = stored("mirror_model"); !model.empty() && scene.mirrorModel.empty())
        scene.mirrorModel = findFile(run, "mirror-model", model, file_);
    if (const std::string mirrors = stored("mirror"); scene.mirrors.empty()) {
        for (const std::string_view node : split(mirrors)) scene.mirrors.emplace_back(node);
    }

    Schedule& schedule = options.schedule;
    const uint64_t frames = noTimes_ ? fewestFrames : old_->results.front().frameMs.count;
    if (!schedule.frames && frames > 0) schedule.frames = std::min<uint64_t>(frames, maxFrames);
    if (noTimes_ && !schedule.warmup) schedule.warmup = 0;
}

std::vector<NamedShot> Baseline::restoreShots(const SceneRequest& request, const Bench& bench,
                                              Workload& workload) const {
    const Report& old = old_.value();
    return within(file_.string(), [&] {
        std::vector<NamedShot> shots;
        for (const ReportedView& view : viewsOf(old))
            shots.push_back({view.name, shotAt(view, request, workload.scene.scene())});
        workload.shot = shots.front().shot;
        std::ranges::find(workload.notes, "camera", &Field::name)->value = old.run.setting("camera");
        requireComparable(old.run, describeRun(bench, workload), diffOptions());
        return shots;
    });
}

DiffOptions Baseline::diffOptions() const {
    DiffOptions options = options_;
    options.counts = true;
    options.times = !noTimes_;
    // The view is the old one but for rounding, and the falloff is the scene's to change.
    options.allowed.insert(options.allowed.end(),
                           {"scene", "settings.eye", "settings.direction", "settings.fov", "settings.falloff",
                            "settings.plateau", "settings.plateau_absolute", "settings.validate"});
    return options;
}

Exit Baseline::judge(const Report& report, const fs::path& folder) const {
    const Diff result = within(file_.string(), [&] { return diff(old_.value(), report, diffOptions()); });
    saveFile(folder / summaryName, toMarkdown(result));
    markOutput(folder / summaryName, "compare");  // so that the next comparison does not leave it behind
    printResult("\n" + toText(result));
    return result.regressed() ? Exit::CheckFailed : Exit::Done;
}

}  // namespace raygauge::cli
