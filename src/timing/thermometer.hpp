#pragma once

#include <chrono>
#include <filesystem>
#include <vector>

#include "timing/sensors.hpp"

namespace raygauge {

/// Reads how hot this machine is, from sysfs and from Android's thermal service.
class Thermometer {
public:
    explicit Thermometer(std::filesystem::path sysfs = "/sys");

    /// A reading is reused for a second. A phone's sensors take long to read, and its GPU would idle meanwhile.
    [[nodiscard]] ThermalState read();

private:
    using Clock = std::chrono::steady_clock;

    std::filesystem::path sysfs_;
    std::vector<SensorReader> sensors_;
    ThermalState state_;
    Clock::time_point nextReading_;
    Clock::time_point nextHeadroom_;
};

}  // namespace raygauge
