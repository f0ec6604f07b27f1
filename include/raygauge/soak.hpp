#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "raygauge/candidate.hpp"
#include "raygauge/measure.hpp"

namespace raygauge {

enum class Quantity : uint8_t { Temperature, Clock, Power };

struct Sensor {
    std::string name;
    Quantity quantity = Quantity::Temperature;  ///< In degrees Celsius, megahertz or watts.
    bool ofGpu = false;
};

struct SoakOptions {
    Technique technique = referenceTechnique;
    uint32_t loops = 20;
    double loopSeconds = 60.0;
    std::filesystem::path sysfs = "/sys";
    std::optional<Candidate> candidate;  ///< A technique with overrides, in place of `technique`.
};

struct SoakLoop {
    uint64_t frames = 0;
    double seconds = 0.0;
    Timing frameMs;  ///< Without samples, so that memory stays flat.
    Timing gpuMs;
    std::vector<std::optional<double>> readings;  ///< The mean of each of Soak::sensors, if it answered.
    std::optional<ThermalState> thermal;          ///< At its end.

    [[nodiscard]] double fps() const { return static_cast<double>(frames) / seconds; }
};

struct Soak {
    Run run;
    Technique technique;
    uint32_t plannedLoops = 0;
    std::vector<Sensor> sensors;
    std::vector<SoakLoop> loops;
    std::string label = name(technique);  ///< Candidate::name.
    std::vector<Field> settings;          ///< Every rendering option in effect.

    /// The worst loop's frame rate over the best one's. It takes two loops.
    [[nodiscard]] std::optional<double> stability() const;
};

/// Renders without a pause, the same stretch of animation in every loop. An interrupted loop is dropped.
Soak soak(const Bench& bench, const Workload& workload, const SoakOptions& options,
          const std::function<void(const Soak&)>& afterLoop);

}  // namespace raygauge
