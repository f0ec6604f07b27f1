#include "cli/baseline.hpp"
#include "cli/console.hpp"
#include "cli/paths.hpp"
#include "cli/scene_request.hpp"
#include "cli/techniques.hpp"
#include "cli/values.hpp"
#include "cli/views.hpp"
#include "raygauge/report.hpp"

namespace raygauge::cli {
namespace {

struct CompareRequest {
    SceneRequest scene;
    std::filesystem::path output;
    CompareOptions options{.candidates = allPresets(), .explainsErrors = true};
    bool noImages = false;
    bool passes = false;
    std::optional<std::string> views;
    Baseline baseline;
};

std::vector<NamedShot> shotsOf(const CompareRequest& request, const Bench& bench, Workload& workload) {
    if (request.baseline.given()) {
        if (request.views || placesCamera(request.scene) || request.scene.fovDegrees)
            printWarning("the baseline's views take the place of --views, --camera, --eye, --target and --fov");
        return request.baseline.restoreShots(request.scene, bench, workload);
    }
    if (request.views) return chooseShots(request.scene, *request.views, workload.scene.scene());
    return {{"", workload.shot}};
}

Exit run(const CompareRequest& given) {
    CompareRequest request = given;
    request.baseline.complete(request.scene, request.options);
    request.noImages |= !request.options.images;
    requireOneWayToView(request.scene, request.views);
    SceneRequest checked = request.scene;
    std::erase_if(checked.givenFlags,
                  [&](const OptionRow* flag) { return !request.noImages && raisesReference(*flag, request.scene); });
    if (request.noImages && checked.reference.kind == ReferenceKind::Soft)
        printWarning("--reference soft reaches nothing, since --no-images measures no error");
    checkTechniques(checked, request.options.candidates);
    requireWritableFolder(request.output);
    Session session = openSession(request.scene, request.options.candidates);
    Workload& workload = session.workload;
    CompareOptions options = request.options;
    options.images = !request.noImages;
    requireReplaceable(request.output, pictureNames(options, workload.settings));
    requireReplaceable(request.output, std::to_array<std::string>({"report.json", "report.html", "report.csv"}));
    const Bench bench = timingBench(request.scene, session);
    const std::vector<NamedShot> shots = shotsOf(request, bench, workload);
    const std::vector<std::string> warnings = warnOfViews(workload, shots);

    const bool named = !shots.front().name.empty();
    Comparison comparison = named ? compareViews(bench, workload, shots, options) : compare(bench, workload, options);
    Report& report = comparison.report;
    if (report.results.empty()) return stoppedWithNothing();
    signRun(report.run);
    report.run.warnings.insert(report.run.warnings.begin(), warnings.begin(), warnings.end());

    printProgress("Writing the report");
    const std::filesystem::path folder =
        report.run.interrupted ? folderForUnfinished(request.output, "report.json") : request.output;
    saveComparison(folder, comparison);
    printResult(toText(report) + (request.passes ? "\n" + passesToText(report) : ""));
    request.scene.context->page = folder / "report.html";
    printNote("The full report is " + request.scene.context->page.string());
    if (options.images && !interrupted() && !report.results.front().error)
        throw DeviceError("a reference could not be drawn, so the report has times and no errors");
    return request.baseline.given() && !interrupted() ? request.baseline.judge(report, folder) : doneOrInterrupted();
}

}  // namespace

Command compareCommand() {
    const auto request = std::make_shared<CompareRequest>();
    Command command{"compare",
                    "Time the techniques, measure their errors and recommend one",
                    {required(fileOption("output", "DIR", "The folder for the report", request->output)),
                     techniquesOption(request->options.candidates, request->scene),
                     framesOption(request->options.schedule),
                     warmupOption(request->options.schedule),
                     {"budget-ms", "MS", "The frame time to fit (16.7)", setPositive(request->options.budgetMs)},
                     viewsOption(request->views, "one view"),
                     pathOption(request->scene),
                     switchOption("passes", "Also print each pass's time", request->passes),
                     switchOption("no-images", "Times only: no pictures and no errors", request->noImages)},
                    [request] { return measureOnTargets(*request, run, saveTargetsReport); }};
    addReferenceOptions(command, request->scene);
    addSceneOptions(command, request->scene);
    addTargetOptions(command, request->scene.on);
    addCoolDownOption(command, request->scene.on);
    request->baseline.addOptions(command, request->scene, request->options);
    return command;
}

}  // namespace raygauge::cli
