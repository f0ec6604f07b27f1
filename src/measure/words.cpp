#include "measure/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "raygauge/bench.hpp"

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

std::optional<std::string> otherDeviceWarning(const DeviceInfo& device, std::string_view label,
                                              const RendererInfo& used) {
    const bool same =
        used.software == device.software && (used.software || used.device.find(device.name) != std::string::npos ||
                                             modelName(used.device).ends_with(modelName(device.name)));
    if (same) return std::nullopt;
    return fmt::format("{} RAN ON ANOTHER DEVICE: {}{}, not {}. Its times cannot be compared with the others'.", label,
                       used.device, used.software ? ", a software driver" : "", device.name);
}

}  // namespace raygauge
