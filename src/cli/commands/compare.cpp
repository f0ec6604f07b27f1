#include "cli/console.hpp"
#include "cli/paths.hpp"
#include "cli/scene_request.hpp"
#include "cli/techniques.hpp"
#include "cli/values.hpp"
#include "raygauge/report.hpp"

namespace raygauge::cli {
namespace {

struct CompareRequest {
    SceneRequest scene;
    std::filesystem::path output;
    CompareOptions options{.candidates = allPresets(), .explainsErrors = true};
    bool noImages = false;
    bool passes = false;
};

Exit run(const CompareRequest& request) {
    SceneRequest checked = request.scene;
    std::erase_if(checked.givenFlags,
                  [&](const OptionRow* flag) { return !request.noImages && raisesReference(*flag, request.scene); });
    if (request.noImages && checked.reference.kind == ReferenceKind::Soft)
        printWarning("--reference soft reaches nothing, since --no-images measures no error");
    checkTechniques(checked, request.options.candidates);
    requireWritableFolder(request.output);
    const auto [device, workload] = openSession(request.scene);
    CompareOptions options = request.options;
    options.images = !request.noImages;
    requireReplaceable(request.output, pictureNames(options));
    requireReplaceable(request.output, std::to_array<std::string>({"report.json", "report.html", "report.csv"}));

    Comparison comparison = compare(consoleBench(device), workload, options);
    Report& report = comparison.report;
    if (report.results.empty()) return stoppedWithNothing();
    report.run.command = commandLine();

    printProgress("Writing the report");
    const std::filesystem::path folder =
        report.run.interrupted ? folderForUnfinished(request.output, "report.json") : request.output;
    saveComparison(folder, comparison);
    printResult(toText(report) + (request.passes ? "\n" + passesToText(report) : ""));
    printNote("The full report is " + (folder / "report.html").string());
    return doneOrInterrupted();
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
                     pathOption(request->scene),
                     switchOption("passes", "Also print each pass's time", request->passes),
                     switchOption("no-images", "Times only: no pictures and no errors", request->noImages)},
                    [request] { return run(*request); }};
    addReferenceOptions(command, request->scene);
    addSceneOptions(command, request->scene);
    return command;
}

}  // namespace raygauge::cli
