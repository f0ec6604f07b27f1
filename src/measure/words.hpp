#pragma once

#include <span>
#include <string>
#include <string_view>

#include "raygauge/measure.hpp"

namespace raygauge {

/// A time to three digits or so, without its unit: 0.412, 4.12, 41.2, 4120.
[[nodiscard]] std::string formatMs(double ms);

/// "a", "a and b", "a, b and c".
[[nodiscard]] std::string listInWords(std::span<const std::string> items);

/// Whether a renderer used this device, and not another that OpenGL chose.
[[nodiscard]] bool ranOn(const DeviceInfo& device, const RendererInfo& used);

/// Gives the warning and notes it in the run, unless the run has it already.
void warnOnce(const Bench& bench, Run& run, std::string_view warning);

/// Adds to the run's warnings, once each, what makes this measurement's times suspect.
void addTimingWarnings(const Bench& bench, Run& run, std::string_view technique, const Measurement& measurement);

/// For a run with Run::lightEdits, whose errors leave out what the edits did to the picture.
[[nodiscard]] std::string editedLightsCaveat(const Run& run);

/// The mean FLIP error, or zero if the picture was not compared with a reference.
[[nodiscard]] inline double flipOf(const Measurement& measurement) {
    return measurement.error.value_or(ImageError{}).mean;
}

/// The FLIP error below which the run cannot tell pictures from its reference.
[[nodiscard]] inline double referenceNoise(const Run& run) {
    return run.reference ? run.reference->noiseFlip : 0.0;
}

inline constexpr std::string_view softwareCaveat = "This is a software driver: its times predict no GPU's.";

}  // namespace raygauge
