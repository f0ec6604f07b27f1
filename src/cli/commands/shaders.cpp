#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "cli/console.hpp"
#include "cli/scene_request.hpp"
#include "cli/values.hpp"
#include "raygauge/report.hpp"

namespace raygauge::cli {
namespace {

struct ShadersRequest {
    SceneRequest scene{.source = "builtin:hall"};
    std::vector<Technique> techniques{allTechniques.begin(), allTechniques.end()};
    bool json = false;
};

/// Draws no frame, so it also works with a driver that can compile for a GPU that is not there.
Exit run(const ShadersRequest& request) {
    ShaderReport report;
    std::mutex mutex;
    SceneRequest scene = request.scene;
    scene.device.reportShader = [&](const ShaderStatistics& shader) {
        const std::scoped_lock lock(mutex);
        report.techniques.back().shaders.push_back(shader);
    };
    const auto [device, workload] = openSession(scene);
    report.run = describeRun(benchOn(device), workload);
    report.run.command = commandLine();

    for (const Technique technique : request.techniques) {
        const std::optional<std::string> reason = technique.backend == Backend::OpenGl
                                                      ? "OpenGL has no way to ask its compiler"
                                                      : device.whyUnsupported(technique);
        if (reason) {
            report.skipped.push_back({name(technique), *reason});
            continue;
        }
        printProgress(fmt::format("Compiling {}", name(technique)));
        report.techniques.push_back({technique});
        try {
            std::ignore = device.createRenderer(technique, workload.scene, workload.settings);
        } catch (const DeviceError& error) {
            throw DeviceError(fmt::format("{}: {}", name(technique), error.what()));
        }
    }
    printResult(request.json ? toJson(report) : toText(report));
    return report.techniques.empty() ? Exit::DeviceCannot : Exit::Done;
}

}  // namespace

Command shadersCommand() {
    const auto request = std::make_shared<ShadersRequest>();
    Command command{"shaders",
                    "Print what the driver's compiler says of each technique's shaders",
                    {techniquesOption(request->techniques), switchOption("json", "Print JSON", request->json)},
                    [request] { return run(*request); }};
    addSceneOptions(command, request->scene, false);
    return command;
}

}  // namespace raygauge::cli
