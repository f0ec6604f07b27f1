#include <fmt/core.h>

#include <algorithm>

#include "base/printable.hpp"
#include "cli/console.hpp"
#include "cli/paths.hpp"
#include "cli/scene_request.hpp"
#include "cli/values.hpp"
#include "raygauge/files.hpp"
#include "raygauge/report.hpp"

namespace raygauge::cli {
namespace {

constexpr auto gltfExtensions = std::to_array<std::string_view>({".gltf", ".glb"});

struct FitRequest {
    SceneRequest scene;
    std::filesystem::path output;
    std::string cameras;
    std::optional<FalloffCurve> curve;
    FitOptions options;
};

void requireFittable(const FitRequest& request) {
    if (!endsInOneOf(request.scene.source, gltfExtensions)) {
        throw InputError(
            fmt::format("{}: fit-lights rewrites the lights of a .gltf or .glb file", request.scene.source));
    }
    if (request.scene.scatteredLights > 0U)
        throw InputError("fit-lights fits a file's own lights, not --scatter-lights");
    requireWritableFile(request.output, gltfExtensions);
}

/// Every picture of a fit is drawn as the reference is.
void warnOfIdleFlags(const SceneRequest& request) {
    const Settings& settings = request.settings;
    for (const OptionRow* flag : request.givenFlags) {
        if (flag->kind == OptionKind::View || (flag->raisesReference && flag->get(settings) >= flag->get({}))) continue;
        printWarning(fmt::format(
            "--{} reaches none of this command's techniques: fit-lights draws as the reference does", flag->name));
    }
}

Shot shotFrom(uint32_t cameraNode, SceneRequest request, const Scene& scene) {
    request.eye = request.target = std::nullopt;
    return makeShot(request, scene, cameraNode);
}

/// Fits to --cameras; else to the one view that was asked for; else to all the scene's cameras.
void chooseShots(const FitRequest& request, const Scene& scene, FitOptions& options) {
    const SceneRequest& view = request.scene;
    const std::vector<uint32_t> cameras = cameraNodes(scene);
    for (const std::string_view name : split(request.cameras)) {
        options.shots.push_back(shotFrom(findCamera(scene, std::string(name)), view, scene));
    }
    if (options.shots.empty() && (view.camera || view.eye || view.target || cameras.empty())) {
        options.shots = {makeShot(view, scene)};
    }

    std::vector<Shot>& rest = options.shots.empty() ? options.shots : options.otherShots;
    for (const uint32_t camera : cameras) {
        const Shot shot = shotFrom(camera, view, scene);
        if (std::ranges::count(options.shots, shot.cameraNode, &Shot::cameraNode) == 0) rest.push_back(shot);
    }
}

const FittedLighting* chosenFit(const LightFit& fit, std::optional<FalloffCurve> curve) {
    if (!curve) return fit.best();
    const FittedLighting& wanted = fit.fits.at(static_cast<size_t>(*curve));
    return wanted.withinLimit ? &wanted : nullptr;
}

/// Beside the output: fitted.glb has fitted-before.png and fitted-after.png.
std::filesystem::path pictureFile(std::filesystem::path output, std::string_view stage) {
    return output.replace_filename(fmt::format("{}-{}.png", output.stem().string(), stage));
}

std::string plateauCaveat(const LightFit& fit, double flipAsGltf) {
    const bool gltfFits = fit.fits.at(static_cast<size_t>(FalloffCurve::Gltf)).withinLimit;
    return fmt::format(
        "Only Raygauge reads the plateau. Other programs will show these lights wrongly, with a FLIP of {:.2f}.\n"
        "For them, add --write gltf{}.\n",
        flipAsGltf, gltfFits ? "" : " and raise --max-flip");
}

Exit run(const FitRequest& request) {
    requireFittable(request);
    warnOfIdleFlags(request.scene);
    const Scene scene = makeScene(request.scene);
    const std::filesystem::path before = pictureFile(request.output, "before");
    const std::filesystem::path after = pictureFile(request.output, "after");
    requireReplaceable({}, std::array{request.output.string(), before.string(), after.string()});
    FitOptions options = request.options;
    chooseShots(request, scene, options);
    options.exposure = request.scene.exposure;
    const Device device = openDevice(request.scene);
    options.settings = settingsFor(request.scene, device.info());

    const LightFit fit = fitLights(consoleBench(benchOn(device)), scene, options);
    printResult(toText(fit));
    const FittedLighting* chosen = interrupted() ? nullptr : chosenFit(fit, request.curve);
    if (chosen == nullptr) {
        printNote(interrupted() ? "Nothing was written." : "No such fit keeps the limit, so nothing was written.");
        return interrupted() ? Exit::Interrupted : Exit::CheckFailed;
    }

    const Lighting& lighting = chosen->lighting;
    saveWithLights(request.scene.source, request.output, lighting.lights, lighting.falloff);
    printResult(fmt::format("\nWrote {} with the {} falloff. Render it with --exposure {:.4g} to compare.\n",
                            printable(request.output.string()), word(lighting.falloff.curve), fit.exposure));
    savePng(before, fit.authored.picture);
    savePng(after, chosen->picture);
    printResult(
        fmt::format("The first view is in {} and {}.\n", printable(before.string()), printable(after.string())));
    if (chosen->flipAsGltf) printResult(plateauCaveat(fit, *chosen->flipAsGltf));
    if (chosen->otherFlip > 1.5 * options.maxFlip) {
        printWarning("the fit holds poorly for the scene's other cameras; name them in --cameras if they matter");
    }
    return Exit::Done;
}

}  // namespace

Command fitLightsCommand() {
    const auto request = std::make_shared<FitRequest>();
    Command command{
        "fit-lights",
        "Shorten the lights' ranges as far as an error limit allows",
        {required(fileOption("output", "FILE.gltf|glb", "A copy of the scene with the new lights", request->output)),
         required({"max-flip", "E", "The limit on the mean FLIP error, such as 0.05",
                   setPositive(request->options.maxFlip, 0.99)}),
         {"cameras", "A,B", "The cameras to fit to, by name or index (all)", setText(request->cameras)},
         wordOption<FalloffCurve>("write", "Which fit to save (the one with the fewest rays)", request->curve)},
        [request] { return run(*request); }};
    addSceneOptions(command, request->scene);
    return command;
}

}  // namespace raygauge::cli
