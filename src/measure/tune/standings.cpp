#include "measure/tune/standings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "measure/words.hpp"

namespace raygauge {
namespace {

/// With fewer frames than this, a p95 of its own would be mostly chance.
constexpr size_t framesForOwnTail = 40;

/// A slower technique must lower the error's logarithm by this much to earn a place on the front.
constexpr double leastGain = 0.002;

double pooledTail(const std::deque<Contender>& contenders) {
    std::vector<double> ratios;
    for (const Contender& contender : contenders) {
        for (const std::optional<Result>& view : contender.views) {
            if (!view || view->frameMs.count < 3 || view->frameMs.median <= 0) continue;
            for (const double ms : view->frameMs.samples) ratios.push_back(ms / view->frameMs.median);
        }
    }
    return ratios.empty() ? 1.0 : percentile(std::move(ratios), 95);
}

}  // namespace

size_t Contender::viewsSeen() const {
    return static_cast<size_t>(std::ranges::count_if(views, [](auto& view) { return view.has_value(); }));
}

size_t Contender::slowestView() const {
    const auto median = [](const std::optional<Result>& view) { return view ? view->frameMs.median : -1.0; };
    return static_cast<size_t>(std::ranges::max_element(views, {}, median) - views.begin());
}

double logError(double flip) {
    return std::log(flip + 0.002);
}

Standings::Standings(const Space& space, size_t views, std::optional<uint64_t> budgetBytes)
    : space_(&space), views_(views), budgetBytes_(budgetBytes.value_or(std::numeric_limits<uint64_t>::max())) {}

Contender& Standings::enter(const Point& point) {
    Contender*& entry = byPoint_[point];
    if (entry == nullptr) {
        entry = &all_.emplace_back(Contender{point, space_->candidateAt(point)});
        entry->views.resize(views_);
    }
    return *entry;
}

const Contender* Standings::find(const Point& point) const {
    const auto found = byPoint_.find(point);
    return found != byPoint_.end() ? found->second : nullptr;
}

double Standings::p95(const Result& view) const {
    constexpr double shortestMs = 1e-4;  // so that it has a logarithm
    const Timing& time = view.frameMs;
    return std::max(time.count >= framesForOwnTail ? time.p95 : time.median * tail_, shortestMs);
}

void Standings::summarize(Contender& contender) const {
    contender.frameMs = contender.flip = 0.0;
    const auto seen = static_cast<double>(contender.viewsSeen());
    for (const std::optional<Result>& view : contender.views) {
        if (!view) continue;
        contender.frameMs = std::max(contender.frameMs, p95(*view));
        contender.flip += flipOf(*view) / seen;
        contender.bytes = std::max(contender.bytes, view->renderer.gpuBytes);
    }
}

/// Takes the missing views to stand to the seen ones as they do for the most similar complete contender.
void Standings::extrapolate(Contender& contender) const {
    const auto unlikeness = [&](const Contender& other) {
        double sum = other.complete() ? 0.0 : HUGE_VAL;
        for (size_t index = 0; index < other.point.size(); ++index)
            sum += space_->dimensions()[index].distance(contender.point[index], other.point[index]);
        return sum;
    };
    const Contender& similar = *std::ranges::min_element(all_, {}, unlikeness);
    if (!similar.complete()) return;
    Contender inSameViews{.views = similar.views};
    for (size_t view = 0; view < views_; ++view) {
        if (!contender.views[view]) inSameViews.views[view].reset();
    }
    summarize(inSameViews);
    contender.frameMs *= similar.frameMs / inSameViews.frameMs;
    contender.flip *= std::exp(logError(similar.flip) - logError(inSameViews.flip));
}

void Standings::update(Contender& changed) {
    tail_ = pooledTail(all_);
    for (Contender& contender : all_) {
        if (contender.complete()) summarize(contender);
    }
    if (!changed.complete() && changed.viewsSeen() > 0) {
        summarize(changed);
        extrapolate(changed);
    }
    findFront();
}

void Standings::findFront() {
    std::vector<Contender*> complete;
    for (Contender& contender : all_) {
        if (contender.complete()) complete.push_back(&contender);
    }
    std::ranges::stable_sort(complete, {}, [](const Contender* each) { return std::pair(each->frameMs, each->flip); });
    front_.clear();
    for (Contender* contender : complete) {
        const bool better = front_.empty() || logError(contender->flip) < logError(front_.back()->flip) - leastGain;
        if (better && contender->bytes <= budgetBytes_) front_.push_back(contender);
    }
    if (front_.empty() && !complete.empty()) front_ = {std::ranges::min(complete, {}, &Contender::bytes)};
}

void Standings::dropPicturesOffTheFront() {
    for (Contender& contender : all_) {
        if (std::ranges::count(front_, &contender) == 0) contender.picture = contender.heatMap = Image8();
    }
}

Contender* Standings::bestWithin(double ms) const {
    const auto tooSlow = std::ranges::upper_bound(front_, ms, {}, &Contender::frameMs);
    return tooSlow == front_.begin() ? nullptr : *std::prev(tooSlow);
}

double Standings::gap(const Contender& contender) const {
    if (contender.failure || contender.viewsSeen() == 0) return HUGE_VAL;
    if (front_.empty()) return -HUGE_VAL;
    if (front_.front()->bytes > budgetBytes_) return contender.bytes < front_.front()->bytes ? -HUGE_VAL : HUGE_VAL;
    if (contender.bytes > budgetBytes_) return HUGE_VAL;
    const Contender* rival = bestWithin(contender.frameMs);
    return rival != nullptr ? logError(contender.flip) - logError(rival->flip) : -HUGE_VAL;
}

}  // namespace raygauge
