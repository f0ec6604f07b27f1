#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "raygauge/soak.hpp"

namespace raygauge {

struct SensorReader {
    Sensor sensor;
    std::function<std::optional<double>()> read;
};

/// Every temperature, clock and power that this user can read now, in the sysfs at `root`.
[[nodiscard]] std::vector<SensorReader> findSensors(const std::filesystem::path& root);

}  // namespace raygauge
