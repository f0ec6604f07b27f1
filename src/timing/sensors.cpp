#include "timing/sensors.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "timing/sysfs.hpp"

namespace raygauge {
namespace {

namespace fs = std::filesystem;
using sysfs::entries;
using sysfs::firstLine;
using sysfs::number;

std::string nameOf(const fs::path& file) {
    return file.filename().string();
}

/// Drivers name a GPU after its maker's word for it: "gpuss-0" and "kgsl-3d0", "G3D" and "mali", "amdgpu".
bool namesGpu(std::string name) {
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
    const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
    const bool ofItsMemory = has("bw") || has("bus") || has("mclk");
    return !ofItsMemory && std::ranges::any_of(std::array{"gpu", "kgsl", "adreno", "mali", "g3d", "card"}, has);
}

/// Qualcomm lists the battery's charge ("soc"), currents and voltages among the thermal zones.
bool isThermometer(const std::string& zone) {
    const auto has = [&](const char* word) { return zone.find(word) != std::string::npos; };
    return zone != "soc" && zone != "socd" && std::ranges::none_of(std::array{"ibat", "vbat", "vph", "bcl"}, has);
}

SensorReader fileReader(std::string name, Quantity quantity, const fs::path& file, double scale) {
    const bool ofGpu = namesGpu(name);
    return {{std::move(name), quantity, ofGpu}, std::bind_front(number, file, scale)};
}

void addHardwareMonitor(std::vector<SensorReader>& readers, const fs::path& chip) {
    struct Channel {
        std::string_view prefix;
        Quantity quantity;
        double scale;
    };
    constexpr std::array<Channel, 3> channels{
        {{"temp", Quantity::Temperature, 1e-3}, {"freq", Quantity::Clock, 1e-6}, {"power", Quantity::Power, 1e-6}}};
    for (const Channel& channel : channels) {
        for (const fs::path& file : entries(chip, channel.prefix)) {
            const std::string fileName = nameOf(file);
            if (!fileName.ends_with("_input") && !fileName.ends_with("_average")) continue;
            const std::string stem = fileName.substr(0, fileName.rfind('_'));
            const std::string name =
                firstLine(chip / "name", nameOf(chip)) + " " + firstLine(chip / (stem + "_label"), stem);
            readers.push_back(fileReader(name, channel.quantity, file, channel.scale));
        }
    }
}

/// The sign of the current varies between vendors, and while charging it says nothing about the load.
std::optional<double> batteryWatts(const fs::path& supply) {
    if (firstLine(supply / "status") != "Discharging") return std::nullopt;
    if (const auto watts = number(supply / "power_now", 1e-6)) return std::abs(*watts);
    const auto volts = number(supply / "voltage_now", 1e-6);
    auto amperes = number(supply / "current_now", 1e-6);
    if (!volts || !amperes) return std::nullopt;
    // Some phones count milliamperes, and nothing renders on less than 20 mA.
    if (std::abs(*amperes) < 0.02) *amperes *= 1000;
    return std::abs(*volts * *amperes);
}

void makeNamesUnique(std::vector<SensorReader>& readers) {
    for (auto reader = readers.rbegin(); reader != readers.rend(); ++reader) {
        const auto earlier = std::count_if(reader + 1, readers.rend(), [&](const SensorReader& other) {
            return other.sensor.name == reader->sensor.name && other.sensor.quantity == reader->sensor.quantity;
        });
        if (earlier > 0) reader->sensor.name += " " + std::to_string(earlier + 1);
    }
}

}  // namespace

std::vector<SensorReader> findSensors(const fs::path& root) {
    std::vector<SensorReader> readers;
    for (const fs::path& chip : entries(root / "class/hwmon")) addHardwareMonitor(readers, chip);
    for (const fs::path& zone : entries(root / "class/thermal", "thermal_zone")) {
        const std::string name = firstLine(zone / "type", nameOf(zone));
        if (isThermometer(name)) readers.push_back(fileReader(name, Quantity::Temperature, zone / "temp", 1e-3));
    }
    readers.push_back(fileReader("adreno", Quantity::Clock, root / "class/kgsl/kgsl-3d0/gpuclk", 1e-6));
    // Google's and Samsung's kernels keep a Mali out of devfreq.
    readers.push_back(fileReader("mali", Quantity::Clock, root / "class/misc/mali0/device/cur_freq", 1e-3));
    readers.push_back(fileReader("mali", Quantity::Clock, root / "class/misc/mali0/device/clock", 1e-3));
    for (const fs::path& device : entries(root / "class/devfreq")) {
        readers.push_back(fileReader(nameOf(device), Quantity::Clock, device / "cur_freq", 1e-6));
    }
    for (const fs::path& card : entries(root / "class/drm", "card")) {
        readers.push_back(fileReader(nameOf(card), Quantity::Clock, card / "gt_act_freq_mhz", 1));
    }
    for (const fs::path& policy : entries(root / "devices/system/cpu/cpufreq", "policy")) {
        readers.push_back(fileReader("cpu " + nameOf(policy), Quantity::Clock, policy / "scaling_cur_freq", 1e-3));
    }
    for (const fs::path& supply : entries(root / "class/power_supply")) {
        readers.push_back({{nameOf(supply), Quantity::Power}, std::bind_front(batteryWatts, supply)});
    }
    std::erase_if(readers, [](const SensorReader& reader) { return !reader.read(); });
    makeNamesUnique(readers);
    return readers;
}

}  // namespace raygauge
