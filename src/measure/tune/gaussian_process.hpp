#pragma once

#include <vector>

#include "measure/tune/space.hpp"

namespace raygauge {

/// What the process expects at a point: a normal distribution.
struct Posterior {
    double mean = 0.0;
    double deviation = 1.0;

    [[nodiscard]] double chanceBelow(double limit) const;
    /// The expected amount by which it falls below `best`, counting 0 where it does not.
    [[nodiscard]] double expectedImprovement(double best) const;
};

/// Predicts a quantity for untried techniques from the tried ones. Two techniques are correlated by
/// exp(-sum of weight * distance) over the options, and it learns the weights: which options matter, and how much.
class GaussianProcess {
public:
    struct Observation {
        Point point;
        double value = 0.0;
        double deviation = 0.0;  ///< Of its noise.
    };

    /// The space must outlive it.
    explicit GaussianProcess(const Space& space);

    /// Replaces the observations, and moves the weights a few steps towards the most likely ones.
    void fit(std::vector<Observation> observations);
    [[nodiscard]] Posterior predict(const Point& point) const;

private:
    /// The logarithm of a weight or of the variance, climbing by the sign of its gradient alone (Rprop).
    struct Parameter {
        double prior = 0.0;
        double value = prior;
        double step = 0.3;
        double lastSlope = 0.0;

        void climb(double likelihoodSlope);
    };

    [[nodiscard]] double covariance(const Point& a, const Point& b) const;
    void factorize();
    /// Overwrites b with the x of L x = b, where L is the Cholesky factor.
    void solveLower(std::span<double> b) const;
    void solve(std::span<double> b) const;
    void learn();

    std::span<const Dimension> dimensions_;
    std::vector<Parameter> logWeights_;
    Parameter logVariance_;

    std::vector<Observation> observations_;  // standardized by these two
    double mean_ = 0.0;
    double scale_ = 1.0;

    std::vector<double> weights_;
    std::vector<double> factor_;        // lower triangular, in full rows
    std::vector<double> coefficients_;  // the covariance's inverse times the values
};

}  // namespace raygauge
