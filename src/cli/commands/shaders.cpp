#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "cli/console.hpp"
#include "cli/scene_request.hpp"
#include "cli/techniques.hpp"
#include "cli/values.hpp"
#include "raygauge/report.hpp"

namespace raygauge::cli {
namespace {

struct ShadersRequest {
    SceneRequest scene{.source = "builtin:hall"};
    std::vector<Candidate> techniques = allPresets();
    bool json = false;
};

/// Draws no frame, so it also works with a driver that can compile for a GPU that is not there.
Exit run(const ShadersRequest& request) {
    checkTechniques(request.scene, request.techniques);
    ShaderReport report;
    std::mutex mutex;
    SceneRequest scene = request.scene;
    scene.device.cacheFolder.clear();  // a driver may keep no figures with a cached pipeline
    scene.device.reportShader = [&](const ShaderStatistics& shader) {
        const std::scoped_lock lock(mutex);
        report.techniques.back().shaders.push_back(shader);
    };
    const auto [bench, workload] = openSession(scene, request.techniques);
    report.run = describeRun(bench, workload);
    report.run.command = commandLine();

    for (const Candidate& technique : request.techniques) {
        if (technique.preset.backend == Backend::OpenGl) {
            report.skipped.push_back({technique.name, "OpenGL has no way to ask its compiler"});
            continue;
        }
        printProgress(fmt::format("Compiling {}", technique.name));
        report.techniques.push_back({.technique = technique.preset, .label = technique.name});
        try {
            const Settings settings = technique.applyTo(workload.settings);
            const RendererInfo info = bench.createRenderer(technique.preset, workload.scene, settings)->info();
            report.techniques.back().settings = settingsInEffect(technique.preset, info.settings.value_or(settings));
        } catch (const UnsupportedError& error) {
            report.techniques.pop_back();
            report.skipped.push_back({technique.name, error.what()});
        } catch (const DeviceError& error) {
            throw DeviceError(fmt::format("{}: {}", technique.name, error.what()));
        }
    }
    printResult(request.json ? toJson(report) : toText(report));
    return report.techniques.empty() ? Exit::DeviceCannot : Exit::Done;
}

}  // namespace

Command shadersCommand() {
    const auto request = std::make_shared<ShadersRequest>();
    Command command{
        "shaders",
        "Print what the driver's compiler says of each technique's shaders",
        {techniquesOption(request->techniques, request->scene), switchOption("json", "Print JSON", request->json)},
        [request] { return run(*request); }};
    addSceneOptions(command, request->scene, false);
    return command;
}

}  // namespace raygauge::cli
