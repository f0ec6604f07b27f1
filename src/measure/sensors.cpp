#include "measure/sensors.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>

namespace raygauge {
namespace {

namespace fs = std::filesystem;

/// In order of name. Phones forbid most of sysfs, and a folder that cannot be listed is simply empty.
std::vector<fs::path> entries(const fs::path& folder, std::string_view prefix = {}) {
    std::vector<fs::path> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        if (entry->path().filename().string().starts_with(prefix)) found.push_back(entry->path());
    }
    std::ranges::sort(found);
    return found;
}

std::string firstLine(const fs::path& file, const std::string& fallback = {}) {
    std::ifstream stream(file);
    std::string line;
    return std::getline(stream, line) && !line.empty() ? line : fallback;
}

std::optional<double> number(const fs::path& file, double scale) {
    std::ifstream stream(file);
    double value = 0.0;
    return stream >> value ? std::optional(value * scale) : std::nullopt;
}

SensorReader fileReader(std::string name, Quantity quantity, const fs::path& file, double scale) {
    return {{std::move(name), quantity}, std::bind_front(number, file, scale)};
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
            const std::string fileName = file.filename();
            if (!fileName.ends_with("_input") && !fileName.ends_with("_average")) continue;
            const std::string stem = fileName.substr(0, fileName.rfind('_'));
            const std::string name =
                firstLine(chip / "name", chip.filename()) + " " + firstLine(chip / (stem + "_label"), stem);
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

std::vector<SensorReader> findSensors(const fs::path& sysfs) {
    std::vector<SensorReader> readers;
    for (const fs::path& chip : entries(sysfs / "class/hwmon")) addHardwareMonitor(readers, chip);
    for (const fs::path& zone : entries(sysfs / "class/thermal", "thermal_zone")) {
        readers.push_back(
            fileReader(firstLine(zone / "type", zone.filename()), Quantity::Temperature, zone / "temp", 1e-3));
    }
    readers.push_back(fileReader("adreno", Quantity::Clock, sysfs / "class/kgsl/kgsl-3d0/gpuclk", 1e-6));
    for (const fs::path& device : entries(sysfs / "class/devfreq")) {
        readers.push_back(fileReader(device.filename(), Quantity::Clock, device / "cur_freq", 1e-6));
    }
    for (const fs::path& card : entries(sysfs / "class/drm", "card")) {
        readers.push_back(fileReader(card.filename(), Quantity::Clock, card / "gt_act_freq_mhz", 1));
    }
    for (const fs::path& policy : entries(sysfs / "devices/system/cpu/cpufreq", "policy")) {
        readers.push_back(
            fileReader("cpu " + policy.filename().string(), Quantity::Clock, policy / "scaling_cur_freq", 1e-3));
    }
    for (const fs::path& supply : entries(sysfs / "class/power_supply")) {
        readers.push_back({{supply.filename(), Quantity::Power}, std::bind_front(batteryWatts, supply)});
    }
    std::erase_if(readers, [](const SensorReader& reader) { return !reader.read(); });
    makeNamesUnique(readers);
    return readers;
}

}  // namespace raygauge
