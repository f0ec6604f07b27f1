#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "raygauge/error.hpp"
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
    /// Whether the option makes any difference to this technique, in a run with these settings.
    [[nodiscard]] bool isReachedBy(const OptionRow& option, const Settings& settings) const;

    bool operator==(const Candidate&) const = default;
};

[[nodiscard]] Candidate candidateOf(Technique preset);

/// Throws InputError, naming the place and the valid values, for a bad override, and for one that cannot be drawn.
/// The name of one of `named` may stand in the preset's place.
[[nodiscard]] Candidate parseCandidate(std::string_view spelling, std::span<const Candidate> named = {});

/// Spellings with commas between them. A method, a backend or "all" in the preset's place stands for each of its
/// presets; those of them that cannot be drawn with the overrides are left out, with a warning.
[[nodiscard]] std::vector<Candidate> parseCandidates(std::string_view list, std::span<const Candidate> named = {},
                                                     const Warn& warn = ignoreWarning);

/// The first of each that spell alike. Throws InputError if two different ones have the same name.
[[nodiscard]] std::vector<Candidate> withoutRepeats(std::span<const Candidate> candidates,
                                                    const Warn& warn = ignoreWarning);

/// Throws InputError unless parseCandidates could find a technique by this name, and by it nothing else.
void validateCandidateName(std::string_view name);

/// Throws InputError, with the nearest spelling that works, when the preset's backend cannot draw its overrides.
void validate(const Candidate& candidate);

/// The same for a preset and its settings, whose ranges it checks too.
void validate(Technique preset, const Settings& settings);

}  // namespace raygauge
