#include "raygauge/compare.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/require.hpp"
#include "measure/arrival.hpp"
#include "measure/effect_errors.hpp"
#include "measure/picture_names.hpp"
#include "measure/reference.hpp"
#include "measure/views/merge_views.hpp"
#include "measure/words.hpp"
#include "measure/yardstick.hpp"
#include "options/needs_backend.hpp"

namespace raygauge {
namespace {

std::vector<Candidate> candidatesOf(const CompareOptions& options, const Warn& warn) {
    std::vector<Candidate> candidates = options.candidates;
    if (candidates.empty()) std::ranges::transform(options.techniques, std::back_inserter(candidates), candidateOf);
    for (Candidate& candidate : candidates) {
        if (candidate.name.empty()) candidate.name = candidate.spelling();
    }
    return withoutRepeats(candidates, warn);
}

/// Saves drawing the reference for nothing.
void requireAnySupported(const Bench& bench, std::span<const Trial> trials) {
    require(!trials.empty(), "there is no technique to compare");
    std::vector<std::string> reasons;
    for (const Trial& trial : trials) {
        const std::optional<std::string> reason = bench.whyUnsupported(trial.technique);
        if (!reason || !needsBackend(trial.technique.backend, choicesOf(trial.technique, trial.workload.settings)))
            return;
        reasons.push_back(fmt::format("{} ({})", trial.label, *reason));
    }
    throw UnsupportedError(fmt::format("{} cannot run {}", bench.device.name, listInWords(reasons)));
}

std::vector<Trial> trialsOf(std::span<const Candidate> candidates, const Workload& workload) {
    std::vector<Trial> trials;
    for (const Candidate& candidate : candidates) {
        Trial& trial = trials.emplace_back(Trial{candidate.name, candidate.preset, workload});
        within(candidate.name, [&] {
            trial.workload.settings = candidate.applyTo(workload.settings);
            validate(candidate);
            validate(trial.technique, trial.workload.settings);
        });
    }
    return trials;
}

/// Times without errors are worth more than no report.
std::optional<Reference> referenceIfPossible(const Bench& bench, const Workload& workload, Run& run) {
    try {
        return drawReference(bench, workload, run);
    } catch (const DeviceError& error) {
        if (bench.interrupted()) throw;
        warnOnce(bench, run, fmt::format("No error is measured, since the reference failed: {}", error.what()));
        return std::nullopt;
    }
}

}  // namespace

Comparison compare(const Bench& bench, const Workload& workload, const CompareOptions& options) {
    const std::vector<Candidate> candidates = candidatesOf(options, bench.warn);
    const std::vector<Trial> trials = trialsOf(candidates, workload);
    requireAnySupported(bench, trials);
    Comparison comparison{.report = {.run = describeRun(bench, workload), .budgetMs = options.budgetMs}};
    Report& report = comparison.report;

    std::optional<Reference> reference;
    Inspect inspect;
    if (options.images) {
        for (const Candidate& candidate : candidates) {
            for (const std::string& warning : overridesAboveReference(candidate, workload)) {
                bench.warn(report.run.warnings.emplace_back(warning));
            }
        }
        reference = referenceIfPossible(bench, workload, report.run);
    }
    if (reference) {
        report.referenceSettings = reference->settings;
        report.referenceImage = referencePictureName;
        comparison.pictures[report.referenceImage] = reference->grader.referencePicture();
        inspect = [&](size_t index, const Image& image) {
            GradedImage graded = reference->grader.grade(image);
            const PictureNames names = pictureNamesOf(trials[index].label, index);
            comparison.pictures[names.image] = std::move(graded.picture);
            comparison.pictures[names.heatMap] = heatMap(graded.errors);
            return graded.error;
        };
    }

    report.views = {describeView(NamedShot{{}, workload.shot}, workload.scene.scene())};
    report.views.front().referenceImage = report.referenceImage;

    const auto inspectHistory = [&](size_t index, const HistoryPictures& history, ImageError& error) {
        gradeHistory(reference->grader, history, error);
        comparison.pictures[pictureNamesOf(trials[index].label, index).clip] =
            toneMap(history.clip, reference->grader.exposure());
    };
    std::vector<Outcome> outcomes = measure(bench, trials, options.schedule, inspect, inspectHistory);
    std::vector<size_t> measured;
    for (size_t index = 0; index < outcomes.size(); ++index) {
        const PictureNames names = pictureNamesOf(trials[index].label, index);
        if (const auto* skipped = std::get_if<Skipped>(&outcomes[index])) {
            report.skipped.push_back(*skipped);
            for (const std::string& name : {names.image, names.heatMap, names.clip}) comparison.pictures.erase(name);
            continue;
        }
        Result& result = report.results.emplace_back(Result{std::get<Measurement>(std::move(outcomes[index]))});
        measured.push_back(index);
        result.spelling = candidates[index].spelling();
        addTimingWarnings(bench, report.run, result.label, result);
        if (!reference) continue;
        result.image = names.image;
        result.heatMap = names.heatMap;
        if (result.renderer.hasHistory) result.clip = names.clip;
        result.isReference = isReference(*reference, candidates[index].preset, result.settings);
    }
    report.run.interrupted = bench.interrupted();
    if (report.results.empty() && !report.run.interrupted) {
        throw UnsupportedError(fmt::format("{}: {}", report.skipped.front().label, report.skipped.front().reason));
    }
    if (reference && options.explainsErrors) {
        addEffectErrors(bench, workload, *reference, measured, comparison);
        addYardstick(reference->image, exposureOf(workload), comparison);
        report.run.interrupted = bench.interrupted();
    }
    return comparison;
}

std::vector<std::string> pictureNames(const CompareOptions& options, const Settings& settings) {
    if (!options.images) return {};
    std::vector<std::string> files{std::string(referencePictureName)};
    for (size_t index = 0; const Candidate& candidate : candidatesOf(options, ignoreWarning)) {
        const PictureNames names = pictureNamesOf(candidate.name, index++);
        files.insert(files.end(), {names.image, names.heatMap});
        if (asksForHistory(candidate.applyTo(settings))) files.push_back(names.clip);
        if (!options.explainsErrors) continue;
        for (const Effect effect : allEffects) files.push_back(names.heatMapOf(effect));
    }
    if (options.explainsErrors)
        std::ranges::transform(yardstickErrors, std::back_inserter(files), yardstickPictureName);
    return files;
}

}  // namespace raygauge
