#include "io/gltf/falloff_extras.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>

#include "base/require.hpp"

namespace raygauge::gltf {
namespace {

constexpr std::array<std::string_view, 3> curveNames{"gltf", "plateau", "plateau-smooth"};

float numberOr(const Json& object, const char* key, float fallback) {
    if (!object.contains(key)) return fallback;
    require(object[key].is_number(), "{} must be a number", key);
    return object[key].get<float>();
}

Falloff parseFalloff(const Json& stored) {
    require(stored.contains("curve") && stored["curve"].is_string(), "there is no curve");
    const auto* name = std::ranges::find(curveNames, stored["curve"].get<std::string>());
    require(name != curveNames.end(), "curve must be gltf, plateau or plateau-smooth");
    const Json absolute = stored.value("absoluteGamma", Json(false));
    require(absolute.is_boolean(), "absoluteGamma must be true or false");
    const Falloff defaults;
    const Falloff falloff{.curve = static_cast<FalloffCurve>(name - curveNames.begin()),
                          .alpha = numberOr(stored, "alpha", defaults.alpha),
                          .beta = numberOr(stored, "beta", defaults.beta),
                          .gamma = numberOr(stored, "gamma", defaults.gamma),
                          .absoluteGamma = absolute.get<bool>()};
    validate(falloff);
    return falloff;
}

}  // namespace

Falloff readFalloff(const Json& root) {
    const Json::json_pointer place("/extras/raygauge/falloff");
    if (!root.contains(place)) return {};
    return within("extras.raygauge.falloff", [&] { return parseFalloff(root[place]); });
}

void writeFalloff(Json& root, const Falloff& falloff) {
    Json& extras = root["extras"];
    if (!extras.is_null() && !extras.is_object()) extras = Json::object({{"value", extras}});
    if (!extras["raygauge"].is_object()) extras["raygauge"] = Json::object();
    extras["raygauge"]["falloff"] = {{"curve", curveNames.at(static_cast<size_t>(falloff.curve))},
                                     {"alpha", asWritten(falloff.alpha)},
                                     {"beta", asWritten(falloff.beta)},
                                     {"gamma", asWritten(falloff.gamma)},
                                     {"absoluteGamma", falloff.absoluteGamma}};
}

double asWritten(float value) {
    const std::string digits = fmt::format("{}", value);
    double written = 0.0;
    std::from_chars(digits.data(), digits.data() + digits.size(), written);
    return written;
}

}  // namespace raygauge::gltf
