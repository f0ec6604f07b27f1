#include "measure/tune/proposer.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace raygauge {
namespace {

/// Fitting takes the cube of this.
constexpr size_t mostObservations = 300;

double logBytes(uint64_t bytes) {
    return std::log(static_cast<double>(bytes) + 1);
}

/// The front, and the latest of the rest.
std::vector<const Contender*> mostTelling(const Standings& standings) {
    std::vector<const Contender*> chosen(standings.front().begin(), standings.front().end());
    for (auto each = standings.all().rbegin(); each != standings.all().rend(); ++each) {
        const bool known = each->failure || each->viewsSeen() > 0;
        if (known && chosen.size() < mostObservations && std::ranges::count(standings.front(), &*each) == 0)
            chosen.push_back(&*each);
    }
    return chosen;
}

}  // namespace

// NOLINTNEXTLINE(bugprone-random-generator-seed): the same measurements should lead to the same search
Proposer::Proposer(const Space& space, const Standings& standings, const TuneOptions& options)
    : space_(&space), standings_(&standings), options_(&options), time_(space), error_(space), memory_(space) {}

void Proposer::fitModels() {
    // Deviations of logarithms, and so shares of the value.
    constexpr double frameNoise = 0.08;
    constexpr double driftNoise = 0.02;
    constexpr double errorNoise = 0.005;  // there is none, but the model is not exact
    constexpr double unseenViewsNoise = 0.08;
    constexpr double failureNoise = 0.5;

    std::vector<GaussianProcess::Observation> times;
    std::vector<GaussianProcess::Observation> errors;
    std::vector<GaussianProcess::Observation> memories;
    for (const Contender* contender : mostTelling(*standings_)) {
        if (contender->failure) {  // as if too slow, or the search would keep trying its like
            times.push_back({contender->point, std::log(4 * standings_->front().back()->frameMs), failureNoise});
            continue;
        }
        const double unseen = contender->complete() ? 0.0 : unseenViewsNoise;
        const auto frames = static_cast<double>(contender->views[contender->slowestView()].value().frameMs.count);
        times.push_back({contender->point, std::log(contender->frameMs),
                         std::hypot(frameNoise / std::sqrt(frames), driftNoise, unseen)});
        errors.push_back({contender->point, logError(contender->flip), std::hypot(errorNoise, unseen)});
        memories.push_back({contender->point, logBytes(contender->bytes), errorNoise});
    }
    time_.fit(std::move(times));
    error_.fit(std::move(errors));
    if (options_->budgetBytes) memory_.fit(std::move(memories));
}

/// The space is too large to score, so this is the front's neighbourhood, and some points from anywhere.
std::vector<Point> Proposer::pool() {
    constexpr size_t mutations = 600;
    const std::span front = standings_->front();
    std::set<Point> points;
    for (const Contender* contender : front) {
        for (Point& neighbour : space_->neighbours(contender->point)) points.insert(std::move(neighbour));
    }
    for (size_t index = 0; index < mutations; ++index) {
        const size_t changes = index % 6 == 0 ? 2 * space_->dimensions().size() : 1 + index % 6;
        if (auto point = space_->mutated(front[index / 6 % front.size()]->point, changes, random_))
            points.insert(*std::move(point));
    }
    std::erase_if(points, [&](const Point& point) {
        const Contender* known = standings_->find(point);
        return known != nullptr && (known->complete() || known->failure);
    });
    return {points.begin(), points.end()};
}

double Proposer::nextTargetMs() {
    const std::vector<double>& budgets = options_->budgetsMs;
    const double fastest = 0.9 * standings_->front().front()->frameMs;
    const double slowest = 1.1 * standings_->front().back()->frameMs;
    const double chance = static_cast<double>(random_()) / std::mt19937::max();
    const size_t turn = targets_++;
    const double budget = budgets[(turn / 4) % budgets.size()];
    // Two of four turns go to a budget, one to its surroundings, and one to any part of the front. So do those of a
    // budget that is far out of reach.
    if (turn % 4 == 3 || budget < fastest / 2) return fastest * std::pow(slowest / fastest, chance);
    return std::max(fastest, turn % 4 == 1 ? std::min(budget, slowest) * (0.75 + 0.4 * chance) : budget);
}

std::vector<Proposal> Proposer::propose(size_t count) {
    struct Forecast {
        Point point;
        Posterior time;
        Posterior error;
        double chanceOfMemory = 1.0;
    };
    fitModels();
    const Contender& fastest = *standings_->front().front();
    const std::optional<uint64_t> budgetBytes = options_->budgetBytes;
    const bool anyFitsMemory = !budgetBytes || fastest.bytes <= *budgetBytes;
    std::vector<Forecast> forecasts;
    for (const Point& point : pool()) {
        Forecast& forecast = forecasts.emplace_back(Forecast{point, time_.predict(point), error_.predict(point)});
        if (!budgetBytes) continue;
        const Posterior memory = memory_.predict(point);
        forecast.chanceOfMemory = anyFitsMemory ? memory.chanceBelow(logBytes(*budgetBytes))
                                                : memory.expectedImprovement(logBytes(fastest.bytes));
    }

    std::vector<Proposal> proposals;
    while (proposals.size() < count && !forecasts.empty()) {
        const double targetMs = nextTargetMs();
        const Contender* rival = standings_->bestWithin(targetMs);
        const double errorToBeat = logError(rival != nullptr ? rival->flip : 1.0);
        const auto best = std::ranges::max_element(forecasts, {}, [&](const Forecast& each) {
            if (!anyFitsMemory) return each.chanceOfMemory;
            return each.error.expectedImprovement(errorToBeat) * each.time.chanceBelow(std::log(targetMs)) *
                   each.chanceOfMemory;
        });
        proposals.push_back({best->point, std::exp(best->time.mean)});
        forecasts.erase(best);
    }
    return proposals;
}

}  // namespace raygauge
