#include "scene/builtin/motion.hpp"

namespace raygauge {
namespace {

Channel sample(const Loop& loop, Channel channel, const std::function<glm::dvec4(double)>& curve, int components) {
    for (int key = 0; key <= loop.keys; ++key) {
        const double share = static_cast<double>(key) / loop.keys;
        const glm::vec4 value(curve(share));
        channel.times.push_back(static_cast<float>(share * loop.seconds));
        for (int i = 0; i < components; ++i) channel.values.push_back(value[i]);
    }
    return channel;
}

}  // namespace

Channel Loop::move(uint32_t node, const std::function<glm::dvec3(double)>& translation) const {
    const auto curve = [&](double share) { return glm::dvec4(translation(share), 0.0); };
    return sample(*this, {.node = node, .property = AnimatedProperty::Translation}, curve, 3);
}

Channel Loop::turn(uint32_t node, const std::function<glm::dquat(double)>& rotation) const {
    const auto curve = [&](double share) {
        const glm::dquat value = rotation(share);
        return glm::dvec4(value.x, value.y, value.z, value.w);
    };
    return sample(*this, {.node = node, .property = AnimatedProperty::Rotation}, curve, 4);
}

}  // namespace raygauge
