#pragma once

#include <cmath>
#include <functional>
#include <random>
#include <vector>

namespace raygauge::test {

/// A machine whose speed in each round resembles that in the last: an AR(1) series in the logarithm of the time.
class Drift {
public:
    Drift(double correlation, double spread) : correlation_(correlation), spread_(spread) {}

    /// A run of its own, with one frame in each round.
    std::vector<std::vector<double>> rounds(size_t count, double medianMs) {
        std::vector<std::vector<double>> times;
        for (double state = normal_(random_); times.size() < count;) {
            times.push_back({medianMs * std::exp(spread_ * state)});
            state = correlation_ * state + std::sqrt(1 - correlation_ * correlation_) * normal_(random_);
        }
        return times;
    }

private:
    double correlation_;
    double spread_;
    std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed): a test must repeat
    std::normal_distribution<double> normal_;
};

/// How often it holds in 2,000 tries.
inline double shareOf(const std::function<bool()>& holds) {
    int count = 0;
    for (int trial = 0; trial < 2000; ++trial) count += holds() ? 1 : 0;
    return count / 2000.0;
}

}  // namespace raygauge::test
