#include "raygauge/settings.hpp"

#include <fmt/core.h>

#include <string_view>

#include "raygauge/error.hpp"

namespace raygauge {
namespace {

template <typename Number>
void requireWithin(std::string_view what, Number value, Number least, Number most) {
    if (value >= least && value <= most) return;  // false for NaN
    throw InputError(fmt::format("{} is {}, but must be from {} to {}", what, value, least, most));
}

}  // namespace

void validate(const Settings& settings) {
    requireWithin("the image's width", settings.width, 1U, maxImageSide);
    requireWithin("the image's height", settings.height, 1U, maxImageSide);
    requireWithin("the number of samples", settings.samples, 1U, maxSamples);
    requireWithin("the number of bounces", settings.bounces, 0U, maxBounces);
    requireWithin("the mirror roughness", settings.mirrorRoughness, 0.0F, 1.0F);
    if (settings.lightBudget) requireWithin("the light budget", *settings.lightBudget, 1U, maxLightBudget);
    requireWithin("the shadow memory, in MiB,", settings.shadowMemoryMiB, 1U, maxShadowMemoryMiB);
    requireWithin("the number of probes", settings.probes, 1U, maxProbes);
    requireWithin("the probe size", settings.probeSize, 1U, maxProbeSize);
}

}  // namespace raygauge
