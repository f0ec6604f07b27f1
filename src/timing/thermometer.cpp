#include "timing/thermometer.hpp"

#include <algorithm>
#include <cmath>

#include "os/os.hpp"
#include "timing/sysfs.hpp"

namespace raygauge {
namespace {

/// Android answers a caller who asks more often with NaN.
constexpr std::chrono::seconds headroomInterval{10};

/// The NDK's <android/thermal.h>, looked up at run time: Android has the status from 11 on, and the headroom from 12.
class AndroidThermal {
public:
    [[nodiscard]] bool throttled() const {
        constexpr int lightThrottling = 1;
        return manager_ != nullptr && status_(manager_) >= lightThrottling;
    }

    [[nodiscard]] std::optional<double> headroom() const {
        const float headroom = manager_ != nullptr && headroom_ != nullptr ? headroom_(manager_, 0) : NAN;
        return std::isfinite(headroom) ? std::optional(headroom) : std::nullopt;
    }

private:
    template <typename Function>
    static Function* find(const char* name) {
        return reinterpret_cast<Function*>(os::findFunction("libandroid.so", name));
    }

    void* (*acquire_)() = find<void*()>("AThermal_acquireManager");
    int (*status_)(void*) = find<int(void*)>("AThermal_getCurrentThermalStatus");
    float (*headroom_)(void*, int) = find<float(void*, int)>("AThermal_getThermalHeadroom");
    void* manager_ = acquire_ != nullptr && status_ != nullptr ? acquire_() : nullptr;
};

/// The kernel throttles a processor through a "cooling device", as it also drives a fan.
bool kernelThrottles(const std::filesystem::path& root) {
    return std::ranges::any_of(sysfs::entries(root / "class/thermal", "cooling_device"), [](const auto& device) {
        const std::string type = sysfs::firstLine(device / "type");
        const bool slowsClock = type.find("freq") != std::string::npos || type.find("gpu") != std::string::npos;
        return slowsClock && sysfs::number(device / "cur_state", 1) > 0.0;
    });
}

bool isCharging(const std::filesystem::path& root) {
    return std::ranges::any_of(sysfs::entries(root / "class/power_supply"), [](const auto& supply) {
        const bool ofMouseOrPen = sysfs::firstLine(supply / "scope") == "Device";
        return !ofMouseOrPen && sysfs::firstLine(supply / "status") == "Charging";
    });
}

}  // namespace

Thermometer::Thermometer(std::filesystem::path sysfs) : sysfs_(std::move(sysfs)), sensors_(findSensors(sysfs_)) {
    const auto isOfGpu = [](const SensorReader& reader) { return reader.sensor.ofGpu; };
    std::erase_if(sensors_, [](const SensorReader& reader) { return reader.sensor.quantity != Quantity::Temperature; });
    if (std::ranges::any_of(sensors_, isOfGpu)) std::erase_if(sensors_, std::not_fn(isOfGpu));
}

ThermalState Thermometer::read() {
    const Clock::time_point now = Clock::now();
    if (now < nextReading_) return state_;
    nextReading_ = now + std::chrono::seconds(1);

    static const AndroidThermal android;
    if (now >= nextHeadroom_) {
        state_.headroom = android.headroom();
        nextHeadroom_ = now + headroomInterval;
    }
    state_.temperature.reset();
    for (const SensorReader& sensor : sensors_) state_.temperature = std::max(state_.temperature, sensor.read());
    state_.throttled = android.throttled() || state_.headroom >= 1.0 || kernelThrottles(sysfs_);
    state_.charging = isCharging(sysfs_);
    return state_;
}

}  // namespace raygauge
