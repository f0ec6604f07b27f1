#include <algorithm>

#include "base/require.hpp"
#include "cli/console.hpp"
#include "cli/paths.hpp"
#include "cli/values.hpp"
#include "cli/views.hpp"
#include "raygauge/tune_report.hpp"

namespace raygauge::cli {
namespace {

struct TuneRequest {
    SceneRequest scene{.reference = {.kind = ReferenceKind::Soft}};
    std::filesystem::path output;
    std::optional<std::string> views;
    TuneOptions options;
};

void setBudgets(TuneOptions& options, std::string_view list) {
    options.budgetsMs.clear();
    for (const std::string_view item : split(list)) options.budgetsMs.push_back(parsePositive(item));
    require(!options.budgetsMs.empty() && options.budgetsMs.size() <= maxBudgets, "give from 1 to {} budgets",
            maxBudgets);
}

void fix(std::vector<Field>& fixed, Field field) {
    const auto earlier = std::ranges::find(fixed, field.name, &Field::name);
    require(earlier == fixed.end() || *earlier == field, "{} is fixed at two values", field.name);
    if (earlier == fixed.end()) fixed.push_back(std::move(field));
}

/// A rendering flag says how to draw, and so leaves the search no choice.
std::vector<Field> fixedOptions(const TuneRequest& request) {
    std::vector<Field> fixed = request.options.fixed;
    for (const OptionRow* flag : request.scene.givenFlags) {
        if (flag->kind == OptionKind::Rendering)
            fix(fixed, {std::string(flag->name), flag->get(request.scene.settings)});
    }
    return fixed;
}

/// Stands for all that the search may try, where it is asked whether the sizes of lights and occlusion reach any.
Candidate softestTechnique(std::span<const Field> fixed) {
    Candidate softest = parseCandidate("hybrid-compute+shadow-samples=1+shadow-filter=pcss+occlusion=rays");
    for (const Field& field : fixed) {
        if (field.name != "tracer") softest.set(field.name, field.value);
    }
    return softest;
}

std::vector<NamedShot> shotsOf(const TuneRequest& request, const Workload& workload) {
    const SceneRequest& scene = request.scene;
    if (placesCamera(scene)) return {{scene.camera.value_or("camera"), workload.shot}};
    const bool hasViews = !cameraNodes(workload.scene.scene()).empty() || !scene.namedViews.empty();
    return chooseShots(scene, request.views.value_or(hasViews ? "all" : "auto"), workload.scene.scene());
}

Exit run(const TuneRequest& request) {
    TuneOptions options = request.options;
    options.fixed = fixedOptions(request);
    requireOneWayToView(request.scene, request.views);
    requireWritableFolder(request.output);
    const Session session = openSession(request.scene, std::array{softestTechnique(options.fixed)});
    const Workload& workload = session.workload;
    requireReplaceable(request.output, std::to_array<std::string>({"tune.json", "tune.html", "tuned.toml"}));
    options.shots = shotsOf(request, workload);
    const std::vector<std::string> warnings = warnOfViews(workload, options.shots);

    Tuning tuning = tune(timingBench(request.scene, session), workload, options);
    Run& run = tuning.comparison.report.run;
    if (tuning.results().empty()) return stoppedWithNothing();
    signRun(run);
    run.warnings.insert(run.warnings.begin(), warnings.begin(), warnings.end());

    printProgress("Writing the report");
    const std::filesystem::path folder =
        run.interrupted ? folderForUnfinished(request.output, "tune.json") : request.output;
    saveTuning(folder, tuning);
    request.scene.context->page = folder / "tune.html";
    printResult(toText(tuning));
    printNote(fmt::format("The full report is {}, and --config {} has the techniques.", (folder / "tune.html").string(),
                          shellWord((folder / "tuned.toml").string())));
    return doneOrInterrupted();
}

}  // namespace

Command tuneCommand() {
    const auto request = std::make_shared<TuneRequest>();
    TuneOptions& options = request->options;
    Command command{
        "tune",
        "Search for the settings with the least error within each frame budget",
        {required(fileOption("output", "DIR", "The folder for the results", request->output)),
         {"budget-ms", "MS,MS", "The p95 frame time of each tier (4,8,16)",
          std::bind_front(setBudgets, std::ref(options))},
         {"budget-mib", "N", "The most GPU memory (no limit)",
          [&](std::string_view text) { options.budgetBytes = uint64_t{parseCount(text, 1, 1U << 24U)} << 20U; }},
         {"minutes", "M", "How long to search, references aside (3)",
          [&](std::string_view text) { options.seconds = 60 * parsePositive(text, maxTuneMinutes); }},
         {.name = "fix",
          .placeholder = "OPTION=VALUE",
          .help = "Keep an override, or the tracer, at this value; may be repeated",
          .set = [&](std::string_view text) { fix(options.fixed, parseFixed(text)); },
          .repeats = true},
         viewsOption(request->views, "all, or auto without cameras"),
         pathOption(request->scene)},
        [request] { return measureOnTargets(*request, run); }};
    addReferenceOptions(command, request->scene);
    addSceneOptions(command, request->scene);
    addTargetOptions(command, request->scene.on);
    addCoolDownOption(command, request->scene.on);
    return command;
}

}  // namespace raygauge::cli
