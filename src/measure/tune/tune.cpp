#include "raygauge/tune.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/require.hpp"
#include "measure/reference.hpp"
#include "measure/tune/finals.hpp"
#include "measure/tune/search.hpp"
#include "measure/views/merge_views.hpp"
#include "measure/words.hpp"
#include "raygauge/reference.hpp"

namespace raygauge {
namespace {

/// With the budgets in order, each once, and with every fixed option listed.
TuneOptions completed(TuneOptions options, const Workload& workload) {
    std::vector<double>& budgets = options.budgetsMs;
    require(std::ranges::all_of(budgets, [](double ms) { return std::isfinite(ms) && ms > 0; }),
            "a budget must be a positive time");
    std::ranges::sort(budgets);
    budgets.erase(std::ranges::unique(budgets).begin(), budgets.end());
    require(!budgets.empty() && budgets.size() <= maxBudgets, "give from 1 to {} budgets", maxBudgets);
    require(options.seconds > 0 && options.seconds <= 60 * maxTuneMinutes,
            "the search takes more than 0 minutes, and at most {}", maxTuneMinutes);
    require(options.mostTried != 0U, "the search must try at least one technique");

    for (const OptionRow& option : overrideOptions()) {
        const Value value = option.get(workload.settings);
        if (value != option.get({}) && std::ranges::count(options.fixed, option.name, &Field::name) == 0)
            options.fixed.push_back({std::string(option.name), value});
    }
    if (options.shots.empty()) options.shots = {{"camera", workload.shot}};
    return options;
}

/// More bounces than the reference has would count as error, so fixing them raises it, as the flag does.
Workload withRaisedReference(Workload workload, std::span<const Field> fixed) {
    for (const OptionRow& option : overrideOptions()) {
        const auto given = std::ranges::find(fixed, option.name, &Field::name);
        if (option.raisesReference && given != fixed.end()) option.set(workload.settings, given->value);
    }
    return workload;
}

/// Tells the device's defaults, and keeps the scene and its BVH there while the contenders' renderers come and go. Null
/// if it fails, which need not mean that every technique does.
std::unique_ptr<Renderer> smallestRenderer(const Bench& bench, const Workload& workload) {
    try {
        return bench.createRenderer(referenceTechnique, workload.scene,
                                    {.width = 8, .height = 8, .lightBufferMemoryMiB = 0});
    } catch (const DeviceError&) {
        if (bench.interrupted()) throw;
        return nullptr;
    }
}

void drawReferences(Course& course, Comparison& comparison) {
    Report& report = comparison.report;
    const Workload& workload = course.workload;
    for (size_t view = 0; view < course.shots.size() && !course.bench.interrupted(); ++view) {
        Bench bench = course.bench;
        bench.progress = [&](std::string_view line) {
            course.bench.progress(fmt::format("View {} of {}: {}", view + 1, course.shots.size(), line));
        };
        Workload seen = workload;
        seen.shot = course.shots[view].shot;
        const ReferencePicture reference = referencePicture(bench, seen);
        if (reference.warning && !bench.interrupted()) warnOnce(bench, report.run, *reference.warning);
        mergeReference(report.run.reference, reference.info);
        report.referenceSettings = reference.settings;
        course.graders.emplace_back(reference.image, exposureOf(workload));

        ReportedView& described = report.views.emplace_back(describeView(course.shots[view], workload.scene.scene()));
        described.referenceImage = fmt::format("tune~reference-{}.png", view + 1);
        comparison.pictures[described.referenceImage] = course.graders.back().referencePicture();
    }
    if (!report.views.empty()) report.referenceImage = report.views.front().referenceImage;
}

/// Pictures have a '~' in their names, so that they replace none of a comparison in the same folder.
void addResults(const Course& course, std::span<Contender* const> finalists, Comparison& comparison) {
    Report& report = comparison.report;
    for (Contender* finalist : finalists) {
        if (finalist->failure) continue;
        std::vector<Result> views;
        views.reserve(finalist->views.size());
        for (const std::optional<Result>& view : finalist->views) views.push_back(view.value());
        for (Result& view : views) view.spelling = finalist->candidate.name;
        if (!finalist->picture.pixels.empty()) {
            const std::string stem = fmt::format("tune~{}", report.results.size() + 1);
            comparison.pictures[views.front().image = stem + ".png"] = std::move(finalist->picture);
            comparison.pictures[views.front().heatMap = stem + "-flip.png"] = std::move(finalist->heatMap);
        }
        const Result& result = report.results.emplace_back(mergeViews(std::move(views), course.shots));
        addTimingWarnings(course.bench, report.run, result.label, result);
    }
    std::ranges::sort(report.results, {}, [](const Result& result) {
        return std::pair(result.frameMs.p95OrMax(), result.error.value().mean);
    });
}

void addTried(const Standings& standings, Tuning& tuning) {
    for (const Contender& each : standings.all()) {
        if (each.failure) {
            tuning.comparison.report.skipped.push_back({each.candidate.name, *each.failure});
        } else if (each.viewsSeen() > 0) {
            tuning.tried.push_back(
                {each.candidate.name, each.frameMs, each.flip, static_cast<uint32_t>(each.viewsSeen())});
        }
    }
}

void chooseTiers(std::span<const double> budgetsMs, Tuning& tuning) {
    const std::vector<Result>& results = tuning.results();
    const auto flip = [&](size_t index) { return results[index].error.value().mean; };
    for (size_t index = 0; index < results.size(); ++index) {
        const bool fitsMemory = !tuning.budgetBytes || results[index].renderer.gpuBytes <= *tuning.budgetBytes;
        if (fitsMemory && (tuning.front.empty() || flip(index) < flip(tuning.front.back())))
            tuning.front.push_back(index);
    }
    for (const double budgetMs : budgetsMs) {
        Tier& tier = tuning.tiers.emplace_back(Tier{budgetMs});
        for (const size_t index : tuning.front) {
            const double ms = results[index].frameMs.p95OrMax();
            if (ms <= budgetMs) {
                tier.result = index;
            } else if (!tier.next || ms <= budgetMs + 1) {
                tier.next = index;
            }
        }
    }
}

void warnOfLimits(const Bench& bench, const TuneOptions& options, Tuning& tuning) {
    const auto warn = [&](std::string text) {
        bench.warn(tuning.comparison.report.run.warnings.emplace_back(std::move(text)));
    };
    constexpr size_t fewTried = 15;
    if (!tuning.confirmed) {
        warn(
            "The search was interrupted before its final rounds. These times are from a few frames, which may have "
            "been lucky, and no rays were counted.");
    } else if (tuning.seconds > 1.1 * options.seconds) {
        warn(fmt::format(
            "It took {:.1f} s and not {:g}, since frames or set-ups are too slow here for so short a search.",
            tuning.seconds, options.seconds));
    }
    if (tuning.confirmed && tuning.tried.size() < fewTried && tuning.seconds > 0.8 * options.seconds) {
        warn(fmt::format(
            "There was time for only {} technique{}. Allow more minutes, or take a smaller size or fewer views.",
            tuning.tried.size(), tuning.tried.size() == 1 ? "" : "s"));
    }
    for (const Field& fixed : options.fixed) {
        const auto reaches = [&](const Result& result) {
            const Candidate candidate = parseCandidate(result.spelling);
            return fixed.name == "tracer" || candidate.isReachedBy(overrideOption(fixed.name), {});
        };
        if (std::ranges::none_of(tuning.results(), reaches))
            warn(fmt::format("The fixed option {} reaches none of the techniques that were found.", fixed.name));
    }
}

}  // namespace

Tuning tune(const Bench& bench, const Workload& givenWorkload, const TuneOptions& givenOptions) {
    const TuneOptions options = completed(givenOptions, givenWorkload);
    const Workload workload = withRaisedReference(givenWorkload, options.fixed);
    const std::unique_ptr<Renderer> anchor = smallestRenderer(bench, workload);
    // The other options that are left to the device vary with the technique, so the anchor's choice says nothing.
    const Settings chosen = anchor ? anchor->info().settings.value_or(Settings{}) : Settings{};
    const Settings defaults{.stage = chosen.stage, .film = chosen.film};
    const Space space(bench, traitsOf(workload.scene.scene()), defaults, options.fixed);

    Workload firstView = workload;
    firstView.shot = options.shots.front().shot;
    Tuning tuning{.comparison = {{.run = describeRun(bench, firstView), .budgetMs = options.budgetsMs.back()}},
                  .searched = space.searched(),
                  .fixed = options.fixed,
                  .idle = space.idle(),
                  .budgetBytes = options.budgetBytes};
    Report& report = tuning.comparison.report;
    Course course{bench, workload, options.shots};
    drawReferences(course, tuning.comparison);

    const double startMs = bench.clockMs();
    const double deadlineMs = startMs + 1000 * options.seconds;
    Standings standings(space, course.shots.size(), options.budgetBytes);
    search(course, space, options, deadlineMs, standings);
    if (!standings.front().empty()) {
        const FinalsPlan plan = planFinals(course, standings, options);
        tuning.confirmed = !bench.interrupted() && runFinals(course, plan, deadlineMs);
        addResults(course, plan.finalists, tuning.comparison);
    }
    tuning.seconds = (bench.clockMs() - startMs) / 1000;
    report.run.interrupted = bench.interrupted();
    addTried(standings, tuning);
    if (report.results.empty()) {
        if (report.run.interrupted) return tuning;
        throw UnsupportedError(fmt::format("{}: {}", report.skipped.front().label, report.skipped.front().reason));
    }
    chooseTiers(options.budgetsMs, tuning);
    warnOfLimits(bench, options, tuning);
    return tuning;
}

}  // namespace raygauge
