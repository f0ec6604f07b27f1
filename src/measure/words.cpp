#include "measure/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "measure/heat.hpp"

namespace raygauge {
namespace {

/// The two APIs decorate one GPU's name differently: "NVIDIA H100" and "NVIDIA H100/PCIe/SSE2", or
/// "AMD Radeon RX 6600 (RADV NAVI23)" and "AMD Radeon RX 6600 (radeonsi, navi23, ...)".
std::string modelName(std::string_view device) {
    std::string model;
    for (const unsigned char letter : device.substr(0, std::min(device.rfind(" ("), device.find('/')))) {
        if (std::isalnum(letter) != 0) model += static_cast<char>(std::tolower(letter));
    }
    return model;
}

}  // namespace

std::string formatMs(double ms) {
    const auto decimals = std::ranges::count_if(std::array{100, 10, 1}, [&](int limit) { return ms < limit; });
    return fmt::format("{:.{}f}", ms, decimals);
}

std::string listInWords(std::span<const std::string> items) {
    std::string list;
    for (size_t index = 0; index < items.size(); ++index) {
        if (index > 0) list += index + 1 == items.size() ? " and " : ", ";
        list += items[index];
    }
    return list;
}

bool ranOn(const DeviceInfo& device, const RendererInfo& used) {
    if (used.device.empty()) return true;  // a report may leave it out
    return used.software == device.software && (used.software || used.device.find(device.name) != std::string::npos ||
                                                modelName(used.device).ends_with(modelName(device.name)));
}

std::optional<std::string> otherDeviceWarning(const DeviceInfo& device, std::string_view label,
                                              const RendererInfo& used) {
    if (ranOn(device, used)) return std::nullopt;
    return fmt::format("{} RAN ON ANOTHER DEVICE: {}{}, not {}. Its times cannot be compared with the others'.", label,
                       used.device, used.software ? ", a software driver" : "", device.name);
}

std::string editedLightsCaveat(const Run& run) {
    return fmt::format("Errors are graded against the edited lights ({}), not the lights as authored.",
                       listInWords(run.lightEdits));
}

void warnOnce(const Bench& bench, Run& run, std::string_view warning) {
    if (std::ranges::count(run.warnings, warning) == 0) bench.warn(run.warnings.emplace_back(warning));
}

void addTimingWarnings(const Bench& bench, Run& run, std::string_view technique, const Measurement& measurement) {
    if (const auto elsewhere = otherDeviceWarning(bench.device, technique, measurement.renderer))
        warnOnce(bench, run, *elsewhere);
    addThermalWarnings(bench, run, measurement.thermal);

    constexpr std::string_view apart =
        "Not all fitted in memory together, so they were timed in batches, between which heat and clocks may have "
        "drifted.";
    // measure() has warned already.
    if (measurement.batch > 0 && std::ranges::count(run.warnings, apart) == 0) run.warnings.emplace_back(apart);
}

}  // namespace raygauge
