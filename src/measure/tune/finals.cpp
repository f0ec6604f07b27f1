#include "measure/tune/finals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "measure/arrival.hpp"
#include "measure/rounds.hpp"

namespace raygauge {
namespace {

constexpr double shareOfTime = 0.3;
constexpr double wantedFrames = 100;
constexpr double mostFrames = 400;
constexpr size_t pointsAlongFront = 8;

struct Shortlist {
    std::vector<Contender*> contenders;  ///< The most needed first.
    size_t essential = 0;

    void add(Contender* contender) {
        if (contender != nullptr && std::ranges::count(contenders, contender) == 0) contenders.push_back(contender);
    }
};

Shortlist shortlist(const Standings& standings, std::span<const double> budgets) {
    const std::span front = standings.front();
    const auto afterLeader = [&](double budget) {
        const auto next = std::ranges::upper_bound(front, budget, {}, &Contender::frameMs);
        return next != front.end() ? *next : nullptr;
    };
    Shortlist list;
    for (const double budget : budgets) list.add(standings.bestWithin(budget));
    if (list.contenders.empty()) list.add(front.front());
    list.essential = list.contenders.size();

    for (const double budget : budgets) list.add(standings.bestWithin(0.85 * budget));
    list.add(front.front());
    for (const double budget : budgets) list.add(afterLeader(budget));
    list.add(front.back());
    for (const double budget : budgets) list.add(standings.bestWithin(0.95 * budget));
    for (const double budget : budgets) list.add(standings.bestWithin(budget + 1));

    const auto distanceToListed = [&](const Contender* contender) {
        double nearest = HUGE_VAL;
        for (const Contender* listed : list.contenders) {
            nearest = std::min(nearest, std::hypot(std::log(contender->frameMs / listed->frameMs),
                                                   logError(contender->flip) - logError(listed->flip)));
        }
        return nearest;
    };
    for (size_t count = list.contenders.size(); count < pointsAlongFront + budgets.size(); ++count)
        list.add(std::ranges::max(front, {}, distanceToListed));
    return list;
}

/// Most of a first set-up is the compiling of pipelines, which a second finds in the cache.
double warmSetUpMs(const Standings& standings) {
    std::vector<double> times;
    for (const Contender& contender : standings.all()) {
        if (contender.viewsSeen() > 0) times.push_back(contender.setUpMs);
    }
    return percentile(std::move(times), 25);
}

double overheadMs(const Course& course, const Contender& contender, double setUpMs) {
    constexpr double raisingClocksMs = 300;  // before a redraw of the maps is timed
    const bool software = course.bench.device.software;
    const RendererInfo& renderer = contender.views.front().value().renderer;
    double ms = setUpMs + (renderer.hasHistory ? arrivalFrames + 2 : 3) * contender.frameMs;
    if (renderer.shadowMaps || renderer.cubeMaps > 0)
        ms += software ? contender.frameMs : raisingClocksMs + 10 * contender.frameMs;
    return ms;
}

/// Plans a little more than fits, since the deadline can cut rounds but not add any.
Schedule scheduleFor(const Course& course, const FinalsPlan& plan, double endMs) {
    const double timedMs = endMs - course.bench.clockMs() - plan.overheadMs;
    const double frames = std::clamp(1.2 * timedMs / plan.frameMs, double{fewestFrames}, mostFrames);
    const double roundMs = plan.frameMs * std::max(frames / maxRounds, 1.0);
    // On a GPU the default warm-up raises its clocks, which fell while the last pictures were graded.
    const std::optional<uint32_t> warmup =
        course.bench.device.software || frames < wantedFrames / 2 ? std::optional(0U) : std::nullopt;
    return {.frames = static_cast<uint32_t>(frames), .warmup = warmup, .deadlineMs = endMs - roundMs / 2};
}

}  // namespace

FinalsPlan planFinals(const Course& course, const Standings& standings, const TuneOptions& options) {
    const double allowedMs = shareOfTime * options.seconds * 1000;
    const auto costMs = [&](const FinalsPlan& plan, double frames) {
        return static_cast<double>(course.shots.size()) * (plan.overheadMs + frames * plan.frameMs);
    };
    const double setUpMs = warmSetUpMs(standings);
    const Shortlist list = shortlist(standings, options.budgetsMs);
    FinalsPlan plan;
    for (Contender* contender : list.contenders) {
        FinalsPlan longer = plan;
        longer.finalists.push_back(contender);
        longer.overheadMs += overheadMs(course, *contender, setUpMs);
        longer.frameMs += contender->frameMs;
        if (plan.finalists.size() < list.essential || costMs(longer, 2 * fewestFrames) <= allowedMs) plan = longer;
    }
    plan.reserveMs = std::max(costMs(plan, fewestFrames), std::min(costMs(plan, wantedFrames), allowedMs));
    return plan;
}

bool runFinals(const Course& course, const FinalsPlan& plan, double deadlineMs) {
    const size_t views = course.shots.size();
    std::vector<std::vector<Outcome>> outcomes;
    for (size_t view = 0; view < views; ++view) {
        Bench bench = course.bench;
        bench.progress = [&](std::string_view line) {
            course.bench.progress(fmt::format("Final rounds, view {} of {}: {}", view + 1, views, line));
        };
        std::vector<Trial> trials;
        trials.reserve(plan.finalists.size());
        for (const Contender* finalist : plan.finalists) trials.push_back(course.trial(finalist->candidate, view));
        // One that left the front and came back has lost its pictures.
        const Inspect restorePictures = [&](size_t index, const Image& image) -> std::optional<ImageError> {
            if (view > 0 || !plan.finalists[index]->picture.pixels.empty()) return std::nullopt;
            return course.grade(*plan.finalists[index], view, image);
        };
        const double now = bench.clockMs();
        const double endMs = now + (deadlineMs - now) / static_cast<double>(views - view);
        outcomes.push_back(measure(bench, trials, scheduleFor(course, plan, endMs), restorePictures));
        if (bench.interrupted()) return false;
    }

    for (size_t view = 0; view < views; ++view) {
        for (size_t index = 0; index < plan.finalists.size(); ++index) {
            Contender& finalist = *plan.finalists[index];
            if (auto* measurement = std::get_if<Measurement>(&outcomes[view][index])) {
                measurement->error = finalist.views[view].value().error;  // the same picture has the same error
                finalist.views[view] = Result{std::move(*measurement)};
            } else {
                finalist.failure = std::get<Skipped>(outcomes[view][index]).reason;
            }
        }
    }
    return true;
}

}  // namespace raygauge
