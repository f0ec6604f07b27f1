#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/printable.hpp"
#include "cli/console.hpp"
#include "cli/frame_files.hpp"
#include "cli/paths.hpp"
#include "cli/scene_request.hpp"
#include "cli/techniques.hpp"
#include "cli/values.hpp"
#include "io/inputs.hpp"
#include "raygauge/files.hpp"
#include "raygauge/report.hpp"

namespace raygauge::cli {
namespace {

namespace fs = std::filesystem;

struct RenderRequest {
    SceneRequest scene;
    fs::path output;
    Candidate technique = candidateOf(referenceTechnique);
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

Exit run(const RenderRequest& request) {
    const Candidate& technique = request.technique;
    checkTechniques(request.scene, {&technique, 1});
    requireWritableFile(request.output, std::to_array<std::string_view>({".png", ".exr", ".pfm"}));
    const uint32_t frames = frameCount(request);
    const Session session = openSession(withoutOtherTracers(request.scene, technique.preset.backend));
    const Workload& workload = session.workload;
    std::optional<FrameFiles> sequence;
    if (request.sequence) {
        catchInterrupts();
        sequence.emplace(request.output, frames);
    } else {
        requireNotInput(request.output);
    }

    const auto renderer =
        session.device.createRenderer(technique.preset, workload.scene, technique.applyTo(workload.settings));
    const RendererInfo info = renderer->info();
    if (const auto warning = otherDeviceWarning(session.device.info(), technique.name, info)) printWarning(*warning);
    const float exposure = workload.exposure.value_or(workload.scene.exposure());
    const auto announce = [&](std::span<const fs::path> files) {
        for (const fs::path& file : files) {
            printResult(
                printable(fmt::format("{}: {}x{}, exposure {:.4g}, {} on {}{}", file.string(), workload.settings.width,
                                      workload.settings.height, exposure, technique.name, info.device,
                                      info.software ? ", a software driver" : "")) +
                "\n");
        }
    };
    Pose pose(workload.scene.scene(), workload.shot.time);
    const auto draw = [&] { return renderer->render(pose, workload.shot.viewIn(pose)); };

    if (request.sequence && sequence) {
        for (uint32_t frame = 0; frame < frames && !interrupted(); ++frame) {
            pose.setTime(request.sequence->low + frame / request.fps);
            announce(sequence->saveNext(draw(), exposure));
        }
        announce(sequence->finish());
    } else {
        const Image image = draw();
        catchInterrupts();  // until now Ctrl-C could end the program at once, with nothing to clear away
        saveImage(request.output, image, exposure);
        announce({&request.output, 1});
    }
    if (info.shadowMaps && info.shadowMaps->count > 0) printResult("Shadow maps: " + toText(*info.shadowMaps) + "\n");
    return doneOrInterrupted();
}

}  // namespace

Command renderCommand() {
    const auto request = std::make_shared<RenderRequest>();
    Command command{"render",
                    "Render a picture or a sequence",
                    {required(fileOption("output", "FILE.png|exr|pfm", "The picture", request->output)),
                     techniqueOption(request->technique, request->scene),
                     {"sequence", "A..B", "Write FILE-0000 and so on, from second A up to second B",
                      [request](std::string_view text) { request->sequence = parseSequence(text); }},
                     {"fps", "N", "The sequence's frames a second (30)", setPositive(request->fps, 10'000)}},
                    [request] { return run(*request); }};
    addSceneOptions(command, request->scene);
    return command;
}

}  // namespace raygauge::cli
