#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/printable.hpp"
#include "cli/console.hpp"
#include "cli/frame_files.hpp"
#include "cli/paths.hpp"
#include "cli/scene_request.hpp"
#include "cli/techniques.hpp"
#include "cli/values.hpp"
#include "io/inputs.hpp"
#include "measure/arrival.hpp"
#include "raygauge/files.hpp"
#include "raygauge/reference.hpp"
#include "raygauge/report.hpp"
#include "report/tables.hpp"

namespace raygauge::cli {
namespace {

namespace fs = std::filesystem;

struct RenderRequest {
    SceneRequest scene;
    fs::path output;
    Candidate technique = candidateOf(referenceTechnique);
    bool techniqueGiven = false;
    std::optional<Interval> sequence;
    double fps = 30.0;
};

Interval parseSequence(std::string_view text) {
    const size_t dots = text.find("..");
    if (dots == std::string_view::npos || dots != text.rfind(".."))
        throw InputError(fmt::format("'{}' is not a span of seconds, such as 0..2.5", text));
    const Interval span{parseNumber(text.substr(0, dots), 0, 1e9), parseNumber(text.substr(dots + 2), 0, 1e9)};
    if (span.high < span.low) throw InputError(fmt::format("'{}' ends before it begins", text));
    return span;
}

/// The end is left out, so that a looping animation makes a seamless loop.
uint32_t frameCount(const RenderRequest& request) {
    if (!request.sequence) return 1;
    const double frames =
        std::max(std::ceil((request.sequence->high - request.sequence->low) * request.fps - 1e-6), 1.0);
    if (frames > maxFrames)
        throw InputError(fmt::format("the sequence has {:.0f} frames; the limit is {}", frames, maxFrames));
    return static_cast<uint32_t>(frames);
}

/// A driver takes a quarter of a second longer to start with ray tracing, which one picture may have no use for.
SceneRequest withoutOtherTracers(SceneRequest scene, Backend backend) {
    for (const Backend tracer : {Backend::Pipeline, Backend::Query}) {
        if (tracer != backend) scene.device.disabled.push_back(tracer);
    }
    return scene;
}

/// Draws the picture of a moment, and says what drew it.
struct Painter {
    std::function<std::optional<Image>(double seconds)> draw;  ///< Nothing, if it was interrupted.
    std::function<std::string()> credit;                       ///< For the latest picture.
    std::function<void()> finish = [] {};                      ///< Lets go of the device, after the last one.
};

Exit savePictures(const RenderRequest& request, const Workload& workload, const Painter& painter,
                  std::optional<FrameFiles>& sequence) {
    const float exposure = workload.exposure.value_or(workload.scene.exposure());
    const auto announce = [&](std::span<const fs::path> files) {
        for (const fs::path& file : files) {
            printResult(printable(fmt::format("{}: {}x{}, exposure {:.4g}, {}", file.string(), workload.settings.width,
                                              workload.settings.height, exposure, painter.credit())) +
                        "\n");
        }
    };
    if (request.sequence && sequence) {
        for (uint32_t frame = 0; frame < frameCount(request) && !interrupted(); ++frame) {
            try {
                if (const std::optional<Image> image = painter.draw(request.sequence->low + frame / request.fps))
                    announce(sequence->saveNext(*image, exposure));
            } catch (const DeviceLostError&) {
                announce(sequence->finish());
                throw;
            }
        }
        announce(sequence->finish());
        painter.finish();
        return doneOrInterrupted();
    }
    const std::optional<Image> image = painter.draw(workload.shot.time);
    if (!image) return stoppedWithNothing();
    catchInterrupts();  // until now Ctrl-C could end the program at once, with nothing to clear away
    // A driver takes longer to stop than the picture to encode.
    std::future<void> saving = std::async(std::launch::async, [&] { saveImage(request.output, *image, exposure); });
    painter.finish();
    saving.get();
    announce({&request.output, 1});
    return doneOrInterrupted();
}

/// Refuses a bad output before the work begins. Gives the files of a sequence, if there is one.
std::optional<FrameFiles> openOutput(const RenderRequest& request) {
    if (!request.sequence) {
        requireNotInput(request.output);
        return std::nullopt;
    }
    catchInterrupts();
    return std::optional<FrameFiles>(std::in_place, request.output, frameCount(request));
}

void checkOutput(const RenderRequest& request) {
    requireWritableFile(request.output, std::to_array<std::string_view>({".png", ".exr", ".pfm"}));
    std::ignore = frameCount(request);
}

Exit renderTechnique(const RenderRequest& request) {
    const Candidate& technique = request.technique;
    SceneRequest scene = withoutOtherTracers(request.scene, technique.preset.backend);
    checkTechniques(scene, {&technique, 1});
    if (scene.referenceGiven) printWarning("--reference reaches nothing, since --technique draws in its place");
    scene.reference.kind = ReferenceKind::Sharp;
    // It is then ready by the time that the driver has started.
    if (technique.preset.backend == Backend::Compute &&
        choicesOf(technique.preset, technique.applyTo(scene.settings)).tracesRays())
        scene.cachedBvh = std::launch::async;
    checkOutput(request);
    Session session = openSession(scene, {&technique, 1});
    const Workload& workload = session.workload;
    std::optional<FrameFiles> sequence = openOutput(request);

    Settings settings = technique.applyTo(workload.settings);
    if (!settings.lightBufferMemoryMiB) settings.lightBufferMemoryMiB = 0;  // a few pictures do not repay their set-up
    std::unique_ptr<Renderer> renderer = session.bench.createRenderer(technique.preset, workload.scene, settings);
    const RendererInfo info = renderer->info();
    if (const auto warning = otherDeviceWarning(session.bench.device, technique.name, info)) printWarning(*warning);
    Pose pose(workload.scene.scene());
    Shot shot = workload.shot;
    bool hasArrived = false;  // a sequence's later frames then build on its earlier ones, as in a game
    const auto draw = [&](double seconds) {
        shot.time = seconds;
        if (!info.hasHistory || !std::exchange(hasArrived, true)) return gradedPicture(*renderer, shot, pose);
        pose.setTime(seconds);
        renderer->submit(pose, shot.viewIn(pose), {});
        renderer->finish();
        return renderer->image();
    };
    const DeviceInfo used{.name = info.device, .software = info.software, .target = session.bench.device.target};
    const auto credit = [&] { return fmt::format("{} on {}", technique.name, deviceInWords(used)); };
    std::optional<ShadowMapInfo> maps;
    const auto finish = [&] {
        maps = renderer->info().shadowMaps;  // their sizes follow the view
        renderer.reset();
        session.bench = {};
    };
    const Exit status = savePictures(request, workload, {draw, credit, finish}, sequence);
    if (maps && maps->count > 0) printResult("Shadow maps: " + toText(*maps) + "\n");
    return status;
}

Exit renderReference(const RenderRequest& request) {
    for (const OptionRow* flag : request.scene.givenFlags) {
        if (flag->kind == OptionKind::Rendering && !raisesReference(*flag, request.scene))
            printWarning(fmt::format("--{} reaches none of this command's techniques, nor the reference", flag->name));
    }
    checkOutput(request);
    SceneRequest scene = withoutOtherTracers(request.scene, Backend::Query);
    scene.cachedBvh = std::launch::deferred;  // the picture itself may be in the cache
    const Session session = openSession(scene);
    Workload workload = session.workload;
    std::optional<FrameFiles> sequence = openOutput(request);

    const Bench bench = consoleBench(session.bench);
    ReferenceInfo latest;
    const auto draw = [&](double seconds) -> std::optional<Image> {
        workload.shot.time = seconds;
        ReferencePicture picture = referencePicture(bench, workload);
        if (interrupted()) return std::nullopt;
        if (picture.warning) printWarning(*picture.warning);
        latest = picture.info;
        return std::move(picture.image);
    };
    const auto credit = [&] {
        const std::string noise = fmt::format(" ({} samples, noise {:.4f})", latest.samples, latest.noiseFlip);
        return fmt::format("the {} reference{} on {}", word(latest.kind),
                           latest.kind == ReferenceKind::Soft ? noise : "", deviceInWords(bench.device));
    };
    return savePictures(request, session.workload, {draw, credit}, sequence);
}

Exit run(const RenderRequest& request) {
    return runOnTargets(request.scene.on, [&](TargetContext& context) {
        RenderRequest own = request;
        own.scene.context = &context;
        if (!context.folder.empty()) own.output = own.output.parent_path() / context.folder / own.output.filename();
        const bool drawsReference = own.scene.referenceGiven && !own.techniqueGiven;
        return drawsReference ? renderReference(own) : renderTechnique(own);
    });
}

}  // namespace

Command renderCommand() {
    const auto request = std::make_shared<RenderRequest>();
    Command command{"render",
                    "Render a picture or a sequence",
                    {required(fileOption("output", "FILE.png|exr|pfm", "The picture", request->output)),
                     noting(request->techniqueGiven, techniqueOption(request->technique, request->scene)),
                     {"sequence", "A..B", "Write FILE-0000 and so on, from second A up to second B",
                      [request](std::string_view text) { request->sequence = parseSequence(text); }},
                     {"fps", "N", "The sequence's frames a second (30)", setPositive(request->fps, 10'000)}},
                    [request] { return run(*request); }};
    addReferenceOptions(command, request->scene, "Save this reference, in place of a technique");
    addSceneOptions(command, request->scene);
    addTargetOptions(command, request->scene.on);
    return command;
}

}  // namespace raygauge::cli
