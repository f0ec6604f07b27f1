#include "scene/keyframes.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

namespace raygauge {
namespace {

/// The two keys around a time. They are the same key where the value is held.
struct Interval {
    size_t from = 0;
    size_t to = 0;
    double share = 0.0;
    double seconds = 0.0;
};

Interval intervalAt(const Channel& channel, double seconds) {
    const auto next = static_cast<size_t>(std::ranges::upper_bound(channel.times, seconds) - channel.times.begin());
    if (next == 0) return {};
    const size_t from = next - 1;
    if (next == channel.times.size() || channel.interpolation == Interpolation::Step) return {from, from};
    const double length = double{channel.times[next]} - channel.times[from];
    return {from, next, (seconds - channel.times[from]) / length, length};
}

size_t componentCount(const Channel& channel) {
    return channel.values.size() / channel.times.size() / (channel.interpolation == Interpolation::Cubic ? 3 : 1);
}

double interpolate(const Channel& channel, const Interval& interval, size_t component) {
    const size_t width = componentCount(channel);
    const auto element = [&](size_t index) -> double { return channel.values[index * width + component]; };
    const double t = interval.share;
    if (channel.interpolation != Interpolation::Cubic)
        return std::lerp(element(interval.from), element(interval.to), t);

    const double start = element(3 * interval.from + 1);
    const double leaving = element(3 * interval.from + 2) * interval.seconds;
    const double arriving = element(3 * interval.to) * interval.seconds;
    const double end = element(3 * interval.to + 1);
    return std::lerp(start, end, t * t * (3 - 2 * t)) + t * (1 - t) * ((1 - t) * leaving - t * arriving);
}

glm::dquat interpolateQuaternion(const Channel& channel, const Interval& interval) {
    const auto part = [&](size_t component) { return interpolate(channel, interval, component); };
    return glm::normalize(glm::dquat(part(3), part(0), part(1), part(2)));
}

}  // namespace

glm::dvec3 sampleVector(const Channel& channel, double seconds) {
    const Interval interval = intervalAt(channel, seconds);
    return {interpolate(channel, interval, 0), interpolate(channel, interval, 1), interpolate(channel, interval, 2)};
}

glm::dquat sampleRotation(const Channel& channel, double seconds) {
    const Interval interval = intervalAt(channel, seconds);
    if (channel.interpolation != Interpolation::Linear) return interpolateQuaternion(channel, interval);
    const auto key = [&](size_t index) { return interpolateQuaternion(channel, {index, index}); };
    return glm::normalize(glm::slerp(key(interval.from), key(interval.to), interval.share));
}

void sampleWeights(const Channel& channel, double seconds, std::vector<float>& weights) {
    const Interval interval = intervalAt(channel, seconds);
    weights.resize(componentCount(channel));
    for (size_t target = 0; target < weights.size(); ++target) {
        weights[target] = static_cast<float>(interpolate(channel, interval, target));
    }
}

}  // namespace raygauge
