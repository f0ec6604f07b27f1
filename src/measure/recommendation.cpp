// Which technique a report recommends, and how it says so.
#include <fmt/core.h>

#include <algorithm>

#include "measure/words.hpp"
#include "raygauge/compare.hpp"

namespace raygauge {
namespace {

constexpr double equalMeanError = 0.005;
constexpr double equalReflectiveError = 0.02;

double frameTime(const Result* result) {
    return result->frameMs.median;
}

bool fits(const Report& report, const Result& result) {
    return result.frameMs.p95OrMax() <= report.budgetMs && ranOn(report.run.device, result.renderer);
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
        return result->error->mean > std::max(least->mean + equalMeanError, referenceNoise(report.run)) ||
               result->error->reflective.value_or(0) > least->reflective.value_or(0) + equalReflectiveError;
    });
    std::ranges::stable_sort(fitting, {}, frameTime);
    return fitting;
}

std::string costAndError(const Run& run, const Result& result) {
    const Timing& time = result.frameMs;
    const std::string tail = time.resolves(95) ? "p95 " : fmt::format("slowest of {}: ", time.count);
    std::string words = fmt::format("{} ms a frame ({}{})", formatMs(time.median), tail, formatMs(time.p95OrMax()));
    if (result.isReference) return words + ", with no error since it is the reference itself";
    if (result.error && result.error->mean < referenceNoise(run)) {
        return fmt::format("{}, with an error below the reference's noise of {:.4f}", words, referenceNoise(run));
    }
    if (result.error) words += fmt::format(", with a mean FLIP error of {:.4f}", result.error->mean);
    return words;
}

std::string verdict(const Report& report) {
    if (report.results.empty()) return "No technique was measured.";
    if (const Result* best = recommended(report)) {
        std::string words = fmt::format("Use {} for a budget of {:g} ms: {}.", best->label, report.budgetMs,
                                        costAndError(report.run, *best));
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
                       report.budgetMs, fastest.label, costAndError(report.run, fastest));
}

}  // namespace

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
    if (!report.referenceImage.empty() && !report.run.lightEdits.empty()) words += " " + editedLightsCaveat(report.run);
    if (report.run.device.software) words += fmt::format(" {}", softwareCaveat);
    if (report.run.interrupted) words += " The run was interrupted, so it has fewer frames than planned.";
    return words;
}

}  // namespace raygauge
