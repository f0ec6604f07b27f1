#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "raygauge/options.hpp"

namespace raygauge {

/// A technique as its user names it: a preset and its overrides, such as "hybrid-query+reflections=probes+bounces=2".
struct Candidate {
    std::string name;  ///< What reports call it: the spelling as it was given, or a name from a config file.
    Technique preset;
    std::vector<Field> overrides;  ///< By the names of overrideOptions(), each once.

    /// Adds an override, or replaces that of the same option. Throws InputError for an unknown option or a bad value.
    void set(std::string_view option, const Value& value);
    /// The settings to give Device::createRenderer with the preset.
    [[nodiscard]] Settings applyTo(Settings settings) const;
    /// The preset and its overrides in the table's order, so that two ways to write one technique spell alike.
    [[nodiscard]] std::string spelling() const;
};

[[nodiscard]] Candidate candidateOf(Technique preset);

/// Throws InputError, naming the place and the valid values, for a bad override, and for one that cannot be drawn.
[[nodiscard]] Candidate parseCandidate(std::string_view spelling);

/// Throws InputError, with the nearest spelling that works, when the preset's backend cannot draw its overrides.
void validate(const Candidate& candidate);

/// The same for a preset and its settings, whose ranges it checks too.
void validate(Technique preset, const Settings& settings);

}  // namespace raygauge
