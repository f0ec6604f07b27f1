#include <fmt/core.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/paths.hpp"
#include "cli/scene_request.hpp"
#include "cli/values.hpp"
#include "io/disk.hpp"
#include "raygauge/report.hpp"

namespace raygauge::cli {
namespace {

struct StudyRequest {
    SceneRequest scene;
    std::filesystem::path output;
    std::vector<StudyKind> kinds;
    StudyOptions options;
};

std::vector<StudyKind> parseKinds(std::string_view list) {
    std::vector<std::string_view> words(wordsOf<StudyKind>.begin(), wordsOf<StudyKind>.end());
    words.emplace_back("all");
    const size_t chosen = parseChoice(list, words);
    std::vector<StudyKind> kinds;
    for (size_t kind = 0; kind < wordsOf<StudyKind>.size(); ++kind) {
        if (kind == chosen || words[chosen] == "all") kinds.push_back(static_cast<StudyKind>(kind));
    }
    return kinds;
}

Backend parseTracer(std::string_view text) {
    const std::array words{name(Backend::Pipeline), name(Backend::Query), name(Backend::Compute)};
    return static_cast<Backend>(parseChoice(text, words));
}

SceneRequest sceneFor(const StudyRequest& request, StudyKind kind) {
    SceneRequest scene = request.scene;
    if (!scene.source.empty()) return scene;
    scene.source = kind == StudyKind::CubeMap ? "builtin:mirror" : "builtin:hall";
    if (kind == StudyKind::CubeMap && request.kinds.size() > 1) {  // these name parts of the hall
        scene.camera = scene.animation = std::nullopt;
        scene.eye = scene.target = std::nullopt;
        scene.mirrors.clear();
    }
    return scene;
}

void requireOutputsReplaceable(const StudyRequest& request) {
    std::vector<std::string> names;
    if (request.kinds.size() > 1) names.emplace_back("studies.html");
    for (const StudyKind kind : request.kinds) {
        for (const char* extension : {".json", ".html", ".csv"}) names.push_back(word(kind) + extension);
        for (const std::filesystem::path& file : entriesOf(request.output)) {
            const std::string name = file.filename();
            if (name.starts_with(word(kind) + "-") && name.ends_with(".svg")) names.push_back(name);
        }
    }
    requireReplaceable(request.output, names);
}

/// A study chooses its own techniques and varies some options itself, so only its results tell which flags counted.
void warnOfIdleFlags(const SceneRequest& request, std::span<const Study> studies) {
    const auto measuresErrors = [](const Study& study) { return study.run.reference.has_value(); };
    if (request.reference.kind == ReferenceKind::Soft && std::ranges::none_of(studies, measuresErrors))
        printWarning("--reference soft reaches nothing, since this study measures no error");
    if (!request.source.empty() && studies.front().kind == StudyKind::Reflections)
        printWarning("the reflections study draws scenes of its own, so the one given reaches nothing");
    for (const OptionRow* flag : request.givenFlags) {
        const auto isReached = [&](const StudyRow& row) {
            const Technique preset =
                parseTechnique(text(std::ranges::find(row.factors, "technique", &Field::name)->value));
            const Settings used = settingsFromFields(flagOptions(), row.measurement.settings);
            return flag->affects(preset, used);
        };
        const auto isVaried = [&](const StudyRow& row) {
            const Value given = flag->get(request.settings);
            const Settings used = settingsFromFields(flagOptions(), row.measurement.settings);
            return isReached(row) && given != Value() && flag->get(used) != given;
        };
        if (flag->kind == OptionKind::View) continue;
        if (std::ranges::none_of(studies, [&](auto& study) { return std::ranges::any_of(study.rows, isReached); })) {
            printWarning(fmt::format("--{} reaches none of this command's techniques", flag->name));
        }
        for (const Study& study : studies) {
            if (std::ranges::none_of(study.rows, isVaried)) continue;
            printWarning(fmt::format("the {} study sets --{} itself", word(study.kind), flag->name));
        }
    }
}

/// Empty if the target is lost, so that the finished studies still get their page.
Study studyUnlessLost(const Bench& bench, StudyKind kind, const Workload& workload, const StudyOptions& options) {
    try {
        return runStudy(bench, kind, workload, options);
    } catch (const DeviceLostError&) {
        if (!interrupted()) throw;
        return {};
    }
}

Exit run(const StudyRequest& request) {
    validate(request.scene.settings);
    requireWritableFolder(request.output);
    Session session = openSession(sceneFor(request, request.kinds.front()));
    requireOutputsReplaceable(request);
    const Bench bench = timingBench(request.scene, session);
    Settings settings = session.workload.settings;
    if (request.options.quick && !request.scene.sizeGiven) {
        settings.width /= 3;
        settings.height /= 3;
    }
    StudyOptions options = request.options;
    if (options.quick) options.schedule.seconds = 15;
    SceneRequest mirror = sceneFor(request, StudyKind::CubeMap);
    if (mirror.source == "builtin:mirror" && !mirror.triangles && mirror.model.empty() && mirror.mirrorModel.empty()) {
        options.mirrorScene = [&mirror](uint32_t triangles) {
            mirror.triangles = triangles;
            return makeScene(mirror);
        };
    }

    std::vector<Study> studies;
    std::filesystem::path folder = request.output;
    for (const StudyKind kind : request.kinds) {
        if (kind == StudyKind::CubeMap && !studies.empty() && request.scene.source.empty()) {
            session.workload = makeWorkload(sceneFor(request, kind));
        }
        session.workload.settings = settings;
        Study study = studyUnlessLost(bench, kind, session.workload, options);
        if (study.rows.empty() && interrupted()) break;
        signRun(study.run);
        if (study.run.interrupted) folder = folderForUnfinished(request.output, word(kind) + ".json");
        saveStudy(folder, study);
        request.scene.context->page = folder / (word(kind) + ".html");
        printResult((studies.empty() ? "" : "\n\n") + toText(study));
        studies.push_back(std::move(study));
        if (interrupted()) break;
    }
    if (studies.empty()) return stoppedWithNothing();
    if (!interrupted()) warnOfIdleFlags(request.scene, studies);
    if (studies.size() > 1) {
        const std::filesystem::path ofAll =
            interrupted() ? folderForUnfinished(request.output, word(request.kinds.back()) + ".json") : folder;
        saveStudyPage(ofAll, studies);
        request.scene.context->page = ofAll / "studies.html";
    }
    printNote("The plots and the data are in " + request.output.string());
    if (folder != request.output) printNote("The study that was cut short is in " + folder.string());
    return doneOrInterrupted();
}

}  // namespace

Command studyCommand() {
    const auto request = std::make_shared<StudyRequest>();
    Command command{
        "study",
        "Rerun a published experiment on this device",
        {required({"NAME", "", joined(wordsOf<StudyKind>, ", ") + " or all",
                   [request](std::string_view text) { request->kinds = parseKinds(text); }}),
         required(fileOption("output", "DIR", "The folder for the plots and the data", request->output)),
         switchOption("quick", "Fewer trials and frames, at a third of the default size", request->options.quick),
         {"backend", "query|pipeline|compute", "The tracer, where one is enough (the first of these on offer)",
          [request](std::string_view text) { request->options.backend = parseTracer(text); }},
         framesOption(request->options.schedule),
         warmupOption(request->options.schedule),
         pathOption(request->scene)},
        [request] { return measureOnTargets(*request, run); }};
    addReferenceOptions(command, request->scene);
    addSceneOptions(command, request->scene, false);
    addTargetOptions(command, request->scene.on);
    addCoolDownOption(command, request->scene.on);
    return command;
}

}  // namespace raygauge::cli
