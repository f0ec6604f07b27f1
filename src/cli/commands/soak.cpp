#include "cli/console.hpp"
#include "cli/paths.hpp"
#include "cli/scene_request.hpp"
#include "cli/techniques.hpp"
#include "cli/values.hpp"
#include "raygauge/report.hpp"

namespace raygauge::cli {
namespace {

struct SoakRequest {
    SceneRequest scene;
    std::filesystem::path output;
    Candidate technique = candidateOf(referenceTechnique);
    SoakOptions options;
};

Exit run(const SoakRequest& request) {
    checkTechniques(request.scene, {&request.technique, 1});
    requireWritableFolder(request.output);
    const Session session = openSession(request.scene, {&request.technique, 1});
    requireReplaceable(request.output, std::to_array<std::string>({"soak.json", "soak.html", "soak.csv"}));
    std::filesystem::path folder = folderForUnfinished(request.output, "soak.json");
    const auto save = [&](Soak soFar) {
        signRun(soFar.run);
        if (soFar.loops.size() == soFar.plannedLoops) folder = request.output;
        saveSoak(folder, soFar);
        request.scene.context->page = folder / "soak.html";
    };
    SoakOptions options = request.options;
    options.candidate = request.technique;
    const Soak result = soak(timingBench(request.scene, session), session.workload, options, save);
    if (result.loops.empty()) return stoppedWithNothing();
    if (result.run.interrupted) save(result);
    printResult(toText(result));
    printNote("The full report is " + (folder / "soak.html").string());
    return doneOrInterrupted();
}

}  // namespace

Command soakCommand() {
    const auto request = std::make_shared<SoakRequest>();
    Command command{"soak",
                    "Render under sustained load, and watch frame rate, heat and power",
                    {required(fileOption("output", "DIR", "The folder for the results", request->output)),
                     techniqueOption(request->technique, request->scene),
                     {"loops", "N", "How many loops (20)", setCount(request->options.loops, 1, 10'000)},
                     {"loop-seconds", "S", "The length of each (60)", setPositive(request->options.loopSeconds, 3600)},
                     pathOption(request->scene)},
                    [request] { return measureOnTargets(*request, run); }};
    addSceneOptions(command, request->scene);
    addTargetOptions(command, request->scene.on);
    addCoolDownOption(command, request->scene.on);
    return command;
}

}  // namespace raygauge::cli
