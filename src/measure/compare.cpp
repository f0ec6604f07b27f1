#include "raygauge/compare.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "measure/words.hpp"

namespace raygauge {
namespace {

constexpr double equalMeanError = 0.005;
constexpr double equalReflectiveError = 0.02;

std::string imageName(const std::string& technique) {
    return technique + ".png";
}

std::string heatMapName(const std::string& technique) {
    return technique + "-flip.png";
}

void requireAnySupported(const Bench& bench, std::span<const Technique> techniques) {
    if (techniques.empty()) throw InputError("there is no technique to compare");
    std::vector<std::string> reasons;
    for (const Technique technique : techniques) {
        const std::optional<std::string> reason = bench.whyUnsupported(technique);
        if (!reason) return;
        reasons.push_back(fmt::format("{} ({})", name(technique), *reason));
    }
    throw UnsupportedError(fmt::format("{} cannot run {}", bench.device.name, listInWords(reasons)));
}

void addResult(const Bench& bench, Report& report, Measurement measurement) {
    noteDoubts(bench, report.run, measurement.label, measurement);
    Result& result = report.results.emplace_back(Result{std::move(measurement)});
    if (result.error) {
        result.image = imageName(result.label);
        result.heatMap = heatMapName(result.label);
    }
}

double frameTime(const Result* result) {
    return result->frameMs.median;
}

bool fits(const Report& report, const Result& result) {
    return result.frameMs.p95 <= report.budgetMs && ranOn(report.run.device, result.renderer);
}

/// Those that fit the budget with as good as the least error, fastest first.
std::vector<const Result*> finalists(const Report& report) {
    std::vector<const Result*> fitting;
    std::optional<ImageError> least;
    for (const Result& result : report.results) {
        if (!result.error || !fits(report, result)) continue;
        fitting.push_back(&result);
        if (!least || result.error->mean < least->mean) least = result.error;
    }
    std::erase_if(fitting, [&](const Result* result) {
        return result->error->mean > least->mean + equalMeanError ||
               result->error->reflective.value_or(0) > least->reflective.value_or(0) + equalReflectiveError;
    });
    std::ranges::stable_sort(fitting, {}, frameTime);
    return fitting;
}

std::string costAndError(const Result& result) {
    std::string words =
        fmt::format("{} ms a frame (p95 {})", formatMs(result.frameMs.median), formatMs(result.frameMs.p95));
    if (result.error) words += fmt::format(", with a mean FLIP error of {:.4f}", result.error->mean);
    return words;
}

std::string verdict(const Report& report) {
    if (report.results.empty()) return "No technique was measured.";
    if (const Result* best = recommended(report)) {
        std::string words =
            fmt::format("Use {} for a budget of {:g} ms: {}.", best->label, report.budgetMs, costAndError(*best));
        const std::vector<std::string> tied = tiedWithRecommended(report);
        if (!tied.empty()) words += fmt::format(" It ties with {}.", listInWords(tied));
        return words;
    }
    const Result& fastest = *std::ranges::min_element(report.results, {}, [&](const Result& result) {
        return std::pair(!ranOn(report.run.device, result.renderer), frameTime(&result));
    });
    const bool anyFits = std::ranges::any_of(report.results, [&](auto& result) { return fits(report, result); });
    return fmt::format("{} the budget of {:g} ms. The fastest is {}: {}.",
                       anyFits ? "No error was measured, so nothing is recommended for" : "No technique fits",
                       report.budgetMs, fastest.label, costAndError(fastest));
}

}  // namespace

Comparison compare(const Bench& bench, const Workload& workload, const CompareOptions& options) {
    requireAnySupported(bench, options.techniques);
    Comparison comparison{.report = {.run = describeRun(bench, workload), .budgetMs = options.budgetMs}};
    Report& report = comparison.report;

    std::vector<Trial> trials;
    for (const Technique technique : options.techniques) {
        if (std::ranges::count(trials, technique, &Trial::technique) > 0) continue;
        trials.push_back({name(technique), technique, workload});
    }

    Inspect inspect;
    if (options.images) {
        ImageGrader grader = renderReference(bench, workload);
        report.referenceImage = imageName("reference");
        comparison.pictures[report.referenceImage] = grader.referencePicture();
        inspect = [&, grader = std::move(grader)](size_t trial, const Image& image) {
            GradedImage graded = grader.grade(image);
            comparison.pictures[imageName(trials[trial].label)] = std::move(graded.picture);
            comparison.pictures[heatMapName(trials[trial].label)] = heatMap(graded.errors);
            return graded.error;
        };
    }

    for (Outcome& outcome : measure(bench, trials, options.schedule, inspect)) {
        if (auto* measurement = std::get_if<Measurement>(&outcome)) {
            addResult(bench, report, std::move(*measurement));
        } else {
            report.skipped.push_back(std::get<Skipped>(outcome));
        }
    }
    report.run.interrupted = bench.interrupted();
    if (report.results.empty() && !report.run.interrupted) {
        throw UnsupportedError(fmt::format("{}: {}", report.skipped.front().label, report.skipped.front().reason));
    }
    return comparison;
}

const Result* recommended(const Report& report) {
    const std::vector<const Result*> best = finalists(report);
    return best.empty() ? nullptr : best.front();
}

std::vector<std::string> tiedWithRecommended(const Report& report) {
    const std::vector<const Result*> best = finalists(report);
    std::vector<std::string> tied;
    for (size_t index = 1; index < best.size(); ++index) {
        const Timing& first = best.front()->frameMs;
        const Timing& other = best[index]->frameMs;
        if (first.confidence && other.confidence && tie(first, other)) tied.push_back(best[index]->label);
    }
    return tied;
}

std::string answer(const Report& report) {
    std::string words = verdict(report);
    if (report.run.device.software) words += fmt::format(" {}", softwareCaveat);
    if (report.run.interrupted) words += " The run was interrupted, so it has fewer frames than planned.";
    return words;
}

}  // namespace raygauge
