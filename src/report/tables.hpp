#pragma once

#include <span>
#include <string>

#include "raygauge/report.hpp"
#include "report/table.hpp"

// What a terminal and a page both show of each kind of result.
namespace raygauge {

/// The device's name, marked if it is in another machine, or a software driver.
[[nodiscard]] std::string deviceInWords(const DeviceInfo& device);
[[nodiscard]] std::string runInWords(const Run& run);

/// Null if it was not measured.
[[nodiscard]] const EffectError* errorOf(const Result& result, Effect effect);
/// An error below the reference's noise reads as "<" and that noise.
[[nodiscard]] Cell flipCell(double flip, double noise);

[[nodiscard]] Table resultTable(const Report& report);
/// None if no error was split by its cause.
[[nodiscard]] std::optional<Table> effectTable(const Report& report);
/// None, unless some technique has a history.
[[nodiscard]] std::optional<Table> historyTable(const Report& report);
/// Without a history, a technique's still picture is its graded one, and nothing flickers.
[[nodiscard]] std::pair<std::optional<double>, std::optional<double>> stillAndFlicker(const Measurement& measurement);
[[nodiscard]] Table rayAndMemoryTable(const Report& report);
[[nodiscard]] Table passTable(const Report& report);
[[nodiscard]] Table resultTable(const Study& study);
[[nodiscard]] Table resultTable(const Soak& soak);

/// A sentence for each reason.
[[nodiscard]] std::vector<std::string> skippedInWords(std::span<const Skipped> skipped);

/// Skipped techniques, the maps' resolution and the like: a sentence each.
[[nodiscard]] std::vector<std::string> footnotes(const Report& report);
[[nodiscard]] std::vector<std::string> footnotes(const Study& study);
[[nodiscard]] std::vector<std::string> footnotes(const Soak& soak);

[[nodiscard]] std::string answer(const Soak& soak);
/// In megahertz. None if no sensor is known to be the GPU's.
[[nodiscard]] std::optional<double> gpuClock(const Soak& soak, const SoakLoop& loop);

struct QuantityWords {
    std::string_view name;
    std::string_view unit;
};

[[nodiscard]] QuantityWords wordsFor(Quantity quantity);

inline constexpr std::array allQuantities{Quantity::Temperature, Quantity::Clock, Quantity::Power};

}  // namespace raygauge
