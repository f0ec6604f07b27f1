#include "measure/tune/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "measure/trial_timer.hpp"
#include "measure/tune/finals.hpp"
#include "measure/tune/proposer.hpp"
#include "measure/warm_up.hpp"

namespace raygauge {
namespace {

constexpr size_t generationSize = 6;

/// So far behind the front in one view, a contender is not worth the other views, whatever its rank.
constexpr double hopelessGap = 0.2;

/// A GPU that has stood idle for longer, as it does while shaders compile, may be at a third of its speed.
constexpr double longestIdleMs = 400.0;

/// How long a contender is timed in one go: a share of the whole time allowed, and the most frames.
struct Effort {
    double share = 0.0;
    double frames = 0.0;
};
constexpr Effort glance{0.001, 8};
constexpr Effort closerLook{0.004, 60};

/// A contender's renderer, kept for the length of a generation.
struct Entrant {
    Entrant(const Bench& bench, Trial made) : trial(std::move(made)), timer(bench, trial) {}

    Trial trial;
    TrialTimer timer;
};

/// Successive halving: a generation of proposals gets a glance in one view; the better half gets one in every view; and
/// those that then are on the front get a closer look at their slowest view.
class Search {
public:
    Search(const Course& course, const Space& space, const TuneOptions& options, double deadlineMs,
           Standings& standings)
        : course_(&course), space_(&space), options_(&options), deadlineMs_(deadlineMs), standings_(&standings) {}

    void run() {
        for (const Point& preset : space_->presets()) {
            if (!mayTryAnother() || !hasTimeFor(0.0)) break;
            lookAtEveryView(standings_->enter(preset));
            entrants_.clear();
        }
        if (course_->workload.reference.kind == ReferenceKind::Soft && !standings_->front().empty()) tryShippedMixes();
        Proposer proposer(*space_, *standings_, *options_);
        for (size_t generation = 0; !standings_->front().empty() && mayTryAnother() && hasTimeFor(0.0); ++generation) {
            // The view takes turns, or an option that shows in only one of them could be missed for good.
            if (!runGeneration(proposer.propose(generationSize), generation % course_->shots.size())) break;
            entrants_.clear();
            standings_->dropPicturesOffTheFront();
        }
    }

private:
    /// An effect pays only with the right filter and rate beside it, which the model would take long to stumble on.
    void tryShippedMixes() {
        constexpr double dearerThanPresets = 4.0;
        std::vector<Proposal> proposals;
        for (Point& mix : space_->shippedMixes())
            proposals.push_back({std::move(mix), dearerThanPresets * standings_->front().back()->frameMs});
        runGeneration(proposals, 0);
        entrants_.clear();
    }

    /// Sets up as many of these as the driver can compile side by side. One that fails is tried again, and reported,
    /// when it is looked at.
    void setUpTogether(std::span<const Proposal> proposals, size_t view) {
        std::vector<Trial> trials;
        for (const Proposal& proposal :
             proposals.first(std::min<size_t>(proposals.size(), course_->bench.setUpThreads)))
            trials.push_back(course_->trial(space_->candidateAt(proposal.point), view));
        if (trials.size() < 2) return;
        std::vector<std::unique_ptr<Entrant>> made(trials.size());
        parallelFor(made.size(), [&](size_t index) {
            try {
                made[index] = std::make_unique<Entrant>(course_->bench, trials[index]);
            } catch (const Error&) {
                made[index].reset();
            }
        });
        for (size_t index = 0; index < made.size(); ++index) entrants_[proposals[index].point] = std::move(made[index]);
    }

    /// Returns whether anything was tried.
    bool runGeneration(std::span<const Proposal> proposals, size_t view) {
        std::vector<Contender*> heat;
        for (size_t index = 0; index < proposals.size(); ++index) {
            const auto& [point, expectedMs] = proposals[index];
            if (!mayTryAnother() || !hasTimeFor(expectedMs, space_->candidateAt(point))) continue;
            if (!entrants_.contains(point)) setUpTogether(proposals.subspan(index), view);
            Contender& contender = *heat.emplace_back(&standings_->enter(point));
            if (contender.viewsSeen() > 0) {
                lookAtEveryView(contender);  // the model wants it again, though it lost its first heat
            } else {
                look(contender, view, glance);
            }
        }
        const auto gap = [&](const Contender* contender) { return standings_->gap(*contender); };
        std::ranges::stable_sort(heat, {}, gap);
        for (size_t rank = 0; rank < heat.size(); ++rank) {
            if (gap(heat[rank]) < (2 * rank < heat.size() ? hopelessGap : 0.0)) lookAtEveryView(*heat[rank]);
        }
        for (Contender* contender : heat) {
            if (std::ranges::count(standings_->front(), contender) > 0 &&
                hasTimeFor(contender->frameMs, contender->candidate))
                look(*contender, contender->slowestView(), closerLook);
        }
        return !heat.empty();
    }

    void lookAtEveryView(Contender& contender) {
        for (size_t view = 0; view < contender.views.size() && !contender.failure; ++view) {
            if (!contender.views[view] && hasTimeFor(contender.frameMs, contender.candidate))
                look(contender, view, glance);
        }
    }

    void look(Contender& contender, size_t view, const Effort& effort) {
        const Bench& bench = course_->bench;
        bench.progress(fmt::format("Searching, {:.0f} s left, {} tried: {}",
                                   std::max(deadlineMs_ - bench.clockMs(), 0.0) / 1000, standings_->all().size(),
                                   contender.candidate.name));
        try {
            timeAndGrade(contender, view, effort);
        } catch (const UnsupportedError& error) {
            contender.failure = error.what();
        } catch (const DeviceError& error) {
            entrants_.erase(contender.point);
            if (bench.interrupted()) return;  // a pulled cable is not its fault
            if (!entrants_.empty()) {         // it may fit in memory alone
                entrants_.clear();
                look(contender, view, effort);
                return;
            }
            contender.failure = error.what();
        }
        standings_->update(contender);
    }

    void timeAndGrade(Contender& contender, size_t view, const Effort& effort) {
        const Bench& bench = course_->bench;
        const double start = bench.clockMs();
        std::unique_ptr<Entrant>& kept = entrants_[contender.point];
        if (!kept) kept = std::make_unique<Entrant>(bench, course_->trial(contender.candidate, view));
        Entrant& entrant = *kept;
        entrant.trial.workload.shot = course_->shots[view].shot;
        const Image image = entrant.timer.restart();
        if (contender.viewsSeen() == 0) contender.setUpMs = bench.clockMs() - start;

        if (bench.clockMs() - lastFrameMs_ > longestIdleMs) raiseClocks(bench, [&] { entrant.timer.warmUp(1); });

        // Before grading, during which a GPU would stand idle and lower its clocks.
        std::optional<Result>& known = contender.views[view];
        const std::vector<double> earlier = known ? known->frameMs.samples : std::vector<double>();
        const double affordable =
            effort.share * options_->seconds * 1000 / std::max(entrant.timer.estimateMs(1, 0), 1e-3);
        entrant.timer.time({.firstStep = static_cast<uint32_t>(earlier.size() + 1),
                            .frames = static_cast<uint32_t>(std::clamp(affordable, 1.0, effort.frames))});
        lastFrameMs_ = bench.clockMs();
        Result result{entrant.timer.result()};
        result.frameMs = summarize(std::array{earlier, result.frameMs.samples});
        result.error = known ? known->error : course_->grade(contender, view, image);
        known = std::move(result);
    }

    [[nodiscard]] bool mayTryAnother() const {
        return !options_->mostTried || standings_->all().size() < *options_->mostTried;
    }

    /// For one more look at a technique whose frames take so long.
    [[nodiscard]] bool hasTimeFor(double frameMs, const Candidate& candidate = {}) const {
        const double framesInALook = asksForHistory(candidate.applyTo({})) ? arrivalFrames + 2 : 3;
        if (course_->bench.interrupted()) return false;
        if (standings_->front().empty()) return true;
        const double reserveMs = planFinals(*course_, *standings_, *options_).reserveMs;
        return course_->bench.clockMs() + framesInALook * frameMs + reserveMs < deadlineMs_;
    }

    const Course* course_;
    const Space* space_;
    const TuneOptions* options_;
    double deadlineMs_;
    Standings* standings_;
    std::map<Point, std::unique_ptr<Entrant>> entrants_;
    double lastFrameMs_ = -HUGE_VAL;
};

}  // namespace

void search(const Course& course, const Space& space, const TuneOptions& options, double deadlineMs,
            Standings& standings) {
    Search(course, space, options, deadlineMs, standings).run();
}

}  // namespace raygauge
