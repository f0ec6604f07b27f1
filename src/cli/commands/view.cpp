#include <algorithm>

#include "cli/console.hpp"
#include "cli/paths.hpp"
#include "cli/techniques.hpp"
#include "cli/values.hpp"
#include "cli/viewer/document.hpp"
#include "viewer/dynamic_resolution.hpp"

namespace raygauge::cli {
namespace {

struct ViewRequest {
    SceneRequest scene{.source = "builtin:hall"};
    viewer::LaunchOptions launch{.left = candidateOf(referenceTechnique)};
    bool techniqueGiven = false;
};

/// A fraction is the scale of a moving view alone. A decimal number is the rendering option, as in other commands.
void setRenderScale(ViewRequest& request, std::string_view text) {
    if (text.find('.') != std::string_view::npos) {
        const OptionRow& option = overrideOption("render-scale");
        option.set(request.scene.settings, option.parse(text));
        return;
    }
    static constexpr std::array<std::string_view, 6> scales{"auto", "1", "1/2", "1/4", "1/8", "1/16"};
    static_assert(1U << (scales.size() - 2) == viewer::maxStride);
    const size_t index = parseChoice(text, scales);
    request.launch.autoScale = index == 0;
    if (index > 0) request.launch.stride = 1U << (index - 1);
}

Exit run([[maybe_unused]] const ViewRequest& request) {
#ifdef RAYGAUGE_VIEWER
    const SceneRequest& scene = request.scene;
    viewer::LaunchOptions launch = request.launch;
    if (!launch.screenshotFolder.empty()) requireWritableFolder(launch.screenshotFolder);
    launch.reference = scene.reference;
    if (scene.reference.kind == ReferenceKind::Soft && request.techniqueGiven && !launch.right)
        launch.right = launch.left;
    std::vector<Candidate> techniques{launch.left};
    if (launch.right) techniques.push_back(*launch.right);
    checkTechniques(scene, techniques);

    launch.namedTechniques = scene.namedTechniques;
    launch.load = std::bind_front(loadDocument, scene);
    launch.device = scene.device;
    launch.device.warn = scene.device.validation ? printValidationMessage : printWarning;
    launch.settings = scene.settings;
    if (scene.sizeGiven) launch.windowSize = {scene.settings.width, scene.settings.height};
    launch.printResult = printResult;
    launch.warn = printWarning;
    launch.interrupted = interrupted;
    catchInterrupts();
    viewer::run(launch);
    return doneOrInterrupted();
#else
    throw DeviceError("this build has no viewer; `raygauge render` makes pictures without a window");
#endif
}

}  // namespace

Command viewCommand() {
    const auto request = std::make_shared<ViewRequest>();
    viewer::LaunchOptions& launch = request->launch;
    static constexpr std::array<std::string_view, 2> offOn{"off", "on"};
    Command command{
        "view",
        "Explore a scene in a window",
        {noting(request->techniqueGiven, techniqueOption(launch.left, request->scene)),
         {"split", "T", "Show this technique on the right",
          [&launch, &scene = request->scene](std::string_view text) {
              launch.right = parseCandidate(text, scene.namedTechniques);
          }},
         wordOption<DebugView>("debug-view", "What to show in place of the picture (none)",
                               request->scene.settings.debugView),
         {"render-scale", "auto|1|1/2|..|1/16|0.S",
          "Of a moving view (1, or auto on a software driver); as 0.S, of the technique",
          [request](std::string_view text) { setRenderScale(*request, text); }},
         {"vsync", "on|off", "Wait for the display (on)",
          [&](std::string_view text) { launch.vsync = parseChoice(text, offOn) == 1; }},
         {"ui-scale", "FACTOR", "The size of the panels (suits the display)", setNumber(launch.uiScale, 0.5, 4)},
         fileOption("screenshots", "DIR", "Where screenshots go (the working folder)", launch.screenshotFolder)},
        [request] { return run(*request); }};
    addReferenceOptions(command, request->scene, "Show the soft reference, with any --technique beside it");
    addSceneOptions(command, request->scene, false);

    const auto shared = [&](std::string_view name) { return std::ranges::find(command.options, name, &Option::name); };
    shared("size")->help = "The window's pixels (suits the screen)";
    shared("reference-samples")->help = "Its samples a pixel (1024, or 64 on a software driver)";
    shared("samples")->help = "Samples a pixel of a still view (32, or 4 on a software driver)";
    shared("samples")->set = setCount(launch.samples, 1, maxSamples);
    return command;
}

}  // namespace raygauge::cli
