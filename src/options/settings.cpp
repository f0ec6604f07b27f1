#include "base/require.hpp"
#include "options/option_row.hpp"

namespace raygauge {
namespace {

void validateProbeMemory(const Settings& settings) {
    constexpr uint64_t bytesPerTexel = 8;
    const uint64_t mebibytes = 6 * bytesPerTexel * settings.probes * settings.probeSize * settings.probeSize >> 20;
    require(mebibytes <= maxProbeMemoryMiB,
            "{} probes of {} texels a side may take {} MiB, past the limit of {}; lower probes or probe-size",
            settings.probes, settings.probeSize, mebibytes, maxProbeMemoryMiB);
}

}  // namespace

void validate(const Settings& settings) {
    require(std::min(settings.width, settings.height) >= 1 && std::max(settings.width, settings.height) <= maxImageSide,
            "the image is {}x{}, but each side must be from 1 to {}", settings.width, settings.height, maxImageSide);
    for (const std::span<const OptionRow> options : {flagOptions(), overrideOptions()}) {
        for (const OptionRow& option : options)
            within(option.name, [&] { return checked(option, option.get(settings)); });
    }
    validateProbeMemory(settings);
}

}  // namespace raygauge
