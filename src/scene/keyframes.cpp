#include "scene/keyframes.hpp"

#include <algorithm>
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

// `element` gives the numbers or vectors that the channel holds, of which a cubic key has three.
template <typename Element>
auto interpolate(const Channel& channel, const Interval& interval, const Element& element) {
    const auto mix = [](const auto& from, const auto& to, double share) { return from + share * (to - from); };
    const double t = interval.share;
    if (channel.interpolation != Interpolation::Cubic) return mix(element(interval.from), element(interval.to), t);

    const auto start = element(3 * interval.from + 1);
    const auto leaving = element(3 * interval.from + 2) * interval.seconds;
    const auto arriving = element(3 * interval.to) * interval.seconds;
    const auto end = element(3 * interval.to + 1);
    return mix(start, end, t * t * (3 - 2 * t)) + t * (1 - t) * ((1 - t) * leaving - t * arriving);
}

glm::dquat quaternionAt(const Channel& channel, size_t index) {
    const float* xyzw = &channel.values[4 * index];
    return {xyzw[3], xyzw[0], xyzw[1], xyzw[2]};
}

}  // namespace

glm::dvec3 sampleVector(const Channel& channel, double seconds) {
    return interpolate(channel, intervalAt(channel, seconds), [&](size_t index) {
        const float* xyz = &channel.values[3 * index];
        return glm::dvec3(xyz[0], xyz[1], xyz[2]);
    });
}

glm::dquat sampleRotation(const Channel& channel, double seconds) {
    const Interval interval = intervalAt(channel, seconds);
    const auto element = [&](size_t index) { return quaternionAt(channel, index); };
    if (channel.interpolation != Interpolation::Linear) return glm::normalize(interpolate(channel, interval, element));
    return glm::normalize(
        glm::slerp(glm::normalize(element(interval.from)), glm::normalize(element(interval.to)), interval.share));
}

void sampleWeights(const Channel& channel, double seconds, std::vector<float>& weights) {
    const Interval interval = intervalAt(channel, seconds);
    weights.resize(channel.values.size() / channel.times.size() /
                   (channel.interpolation == Interpolation::Cubic ? 3 : 1));
    for (size_t target = 0; target < weights.size(); ++target) {
        const auto element = [&](size_t index) -> double { return channel.values[index * weights.size() + target]; };
        weights[target] = static_cast<float>(interpolate(channel, interval, element));
    }
}

}  // namespace raygauge
