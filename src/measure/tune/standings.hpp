#pragma once

#include <deque>
#include <map>

#include "measure/tune/space.hpp"

namespace raygauge {

/// A technique that the search has tried, and what is known of it.
struct Contender {
    Point point;
    Candidate candidate;
    std::vector<std::optional<Result>> views;
    std::optional<std::string> failure;  ///< Why the device cannot run it.
    double setUpMs = 0.0;                ///< Until its first picture, by the clock.
    Image8 picture;                      ///< Of the first view. Kept only while it is on the front.
    Image8 heatMap;

    // Over all views. Where some are missing, these are estimates.
    double frameMs = 0.0;  ///< The slowest view's p95.
    double flip = 0.0;
    uint64_t bytes = 0;

    [[nodiscard]] size_t viewsSeen() const;
    [[nodiscard]] bool complete() const { return !failure && viewsSeen() == views.size(); }
    [[nodiscard]] size_t slowestView() const;
};

/// Errors are compared by their ratio, but none can see the difference between two that are far below this.
[[nodiscard]] double logError(double flip);

/// All contenders, and the front of time against error that the complete ones form.
class Standings {
public:
    Standings(const Space& space, size_t views, std::optional<uint64_t> budgetBytes);

    /// Adds it, unless it is there. The reference stays valid.
    Contender& enter(const Point& point);
    [[nodiscard]] const Contender* find(const Point& point) const;
    /// Call it after each change to the contender's views.
    void update(Contender& changed);
    void dropPicturesOffTheFront();

    [[nodiscard]] const std::deque<Contender>& all() const { return all_; }
    /// Fastest first, of those within the memory budget. While there are none, the one that takes the least memory.
    [[nodiscard]] std::span<Contender* const> front() const { return front_; }
    /// The least error in so much time. Null if none is so fast.
    [[nodiscard]] Contender* bestWithin(double ms) const;
    /// How far it is from the front, as the logarithm of its error over the front's at its time. Below 0 it would join.
    [[nodiscard]] double gap(const Contender& contender) const;

private:
    [[nodiscard]] double p95(const Result& view) const;
    void summarize(Contender& contender) const;
    void extrapolate(Contender& contender) const;
    void findFront();

    const Space* space_;
    size_t views_;
    uint64_t budgetBytes_;
    std::deque<Contender> all_;
    std::map<Point, Contender*> byPoint_;
    std::vector<Contender*> front_;
    double tail_ = 1.0;  // how far a p95 lies above its median, over all contenders
};

}  // namespace raygauge
