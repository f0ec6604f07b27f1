// After Rasmussen and Williams, Gaussian Processes for Machine Learning: algorithm 2.1, and equation 5.9.
#include "measure/tune/gaussian_process.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace raygauge {
namespace {

/// Small, so that before there is evidence, options are taken to add up and to interact only a little.
constexpr double priorWeight = 0.08;
constexpr double priorDeviation = 1.2;
constexpr int stepsPerFit = 3;

double dot(std::span<const double> a, std::span<const double> b) {
    return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

}  // namespace

double Posterior::chanceBelow(double limit) const {
    return 0.5 * std::erfc((mean - limit) / (deviation * std::numbers::sqrt2));
}

double Posterior::expectedImprovement(double best) const {
    const double z = (best - mean) / deviation;
    const double density = std::exp(-z * z / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2;
    return deviation * (z * chanceBelow(best) + density);
}

void GaussianProcess::Parameter::climb(double likelihoodSlope) {
    const double slope = likelihoodSlope - (value - prior) / (priorDeviation * priorDeviation);
    step = std::clamp(step * (slope * lastSlope < 0 ? 0.5 : 1.2), 0.05, 0.5);
    value += std::copysign(step, slope);
    lastSlope = slope;
}

GaussianProcess::GaussianProcess(const Space& space)
    : dimensions_(space.dimensions()),
      logWeights_(dimensions_.size(), Parameter{std::log(priorWeight)}),
      logVariance_{1.0} {}

void GaussianProcess::fit(std::vector<Observation> observations) {
    constexpr double leastScale = 0.2;  // the first few may all be alike by chance
    observations_ = std::move(observations);
    const auto count = static_cast<double>(observations_.size());
    mean_ = 0.0;
    double variance = 0.0;
    for (const Observation& each : observations_) mean_ += each.value / count;
    for (const Observation& each : observations_) variance += std::pow(each.value - mean_, 2) / count;
    scale_ = std::max(std::sqrt(variance), leastScale);
    for (Observation& each : observations_) {
        each.value = (each.value - mean_) / scale_;
        each.deviation /= scale_;
    }
    factorize();
    for (int step = 0; step < stepsPerFit; ++step) {
        learn();
        factorize();
    }
}

Posterior GaussianProcess::predict(const Point& point) const {
    std::vector<double> covariances;
    covariances.reserve(observations_.size());
    for (const Observation& each : observations_) covariances.push_back(covariance(point, each.point));
    const double mean = dot(covariances, coefficients_);
    solveLower(covariances);
    const double variance = std::exp(logVariance_.value) - dot(covariances, covariances);
    return {mean_ + scale_ * mean, scale_ * std::sqrt(std::max(variance, 1e-9))};
}

double GaussianProcess::covariance(const Point& a, const Point& b) const {
    double exponent = logVariance_.value;
    for (size_t index = 0; index < a.size(); ++index) {
        if (a[index] != b[index]) exponent -= weights_[index] * dimensions_[index].distance(a[index], b[index]);
    }
    return std::exp(exponent);
}

void GaussianProcess::factorize() {
    constexpr double jitter = 1e-6;
    weights_.clear();
    for (const Parameter& logWeight : logWeights_) weights_.push_back(std::exp(logWeight.value));

    const size_t count = observations_.size();
    factor_.assign(count * count, 0.0);
    const auto row = [&](size_t index) { return std::span(factor_).subspan(index * count, count); };
    for (size_t i = 0; i < count; ++i) {
        for (size_t j = 0; j <= i; ++j) {
            const double rest =
                covariance(observations_[i].point, observations_[j].point) - dot(row(i).first(j), row(j).first(j));
            row(i)[j] = j < i ? rest / row(j)[j]
                              : std::sqrt(std::max(rest, 0.0) + std::pow(observations_[i].deviation, 2) + jitter);
        }
    }
    coefficients_.clear();
    for (const Observation& each : observations_) coefficients_.push_back(each.value);
    solve(coefficients_);
}

void GaussianProcess::solveLower(std::span<double> b) const {
    for (size_t i = 0; i < b.size(); ++i) {
        const auto row = std::span(factor_).subspan(i * b.size(), i + 1);
        b[i] = (b[i] - dot(row.first(i), b.first(i))) / row[i];
    }
}

void GaussianProcess::solve(std::span<double> b) const {
    solveLower(b);
    for (size_t i = b.size(); i-- > 0;) {
        const auto row = std::span(factor_).subspan(i * b.size(), i + 1);
        b[i] /= row[i];
        for (size_t j = 0; j < i; ++j) b[j] -= row[j] * b[i];
    }
}

void GaussianProcess::learn() {
    const size_t count = observations_.size();
    std::vector<double> weightSlopes(weights_.size());
    double varianceSlope = 0.0;
    for (size_t i = 0; i < count; ++i) {
        std::vector<double> inverseRow(count);
        inverseRow[i] = 1.0;
        solve(inverseRow);
        const Point& a = observations_[i].point;
        for (size_t j = 0; j <= i; ++j) {
            const Point& b = observations_[j].point;
            const double term = (coefficients_[i] * coefficients_[j] - inverseRow[j]) * covariance(a, b);
            varianceSlope += j < i ? term : term / 2;
            for (size_t index = 0; index < a.size(); ++index) {
                if (a[index] != b[index])
                    weightSlopes[index] -= term * weights_[index] * dimensions_[index].distance(a[index], b[index]);
            }
        }
    }
    logVariance_.climb(varianceSlope);
    for (size_t index = 0; index < weights_.size(); ++index) logWeights_[index].climb(weightSlopes[index]);
}

}  // namespace raygauge
