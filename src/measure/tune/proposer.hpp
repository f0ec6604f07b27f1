#pragma once

#include "measure/tune/gaussian_process.hpp"
#include "measure/tune/standings.hpp"

namespace raygauge {

struct Proposal {
    Point point;
    double expectedMs = 0.0;
};

/// Chooses what to try next, by Bayesian optimization: the technique whose expected gain in error, times its chance of
/// fitting a time and the memory budget, is largest. The times are the budgets, and others that fill in the front.
class Proposer {
public:
    /// All three must outlive it.
    Proposer(const Space& space, const Standings& standings, const TuneOptions& options);

    /// Fewer, or none, once nothing is left to try. The front must not be empty.
    [[nodiscard]] std::vector<Proposal> propose(size_t count);

private:
    void fitModels();
    [[nodiscard]] std::vector<Point> pool();
    [[nodiscard]] double nextTargetMs();

    const Space* space_;
    const Standings* standings_;
    const TuneOptions* options_;
    GaussianProcess time_;  // each of a logarithm
    GaussianProcess error_;
    GaussianProcess memory_;
    std::mt19937 random_;
    size_t targets_ = 0;
};

}  // namespace raygauge
