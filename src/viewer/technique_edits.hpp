#pragma once

#include <string>
#include <vector>

#include "raygauge/candidate.hpp"

// What the controls read from a technique and do to it. `flags` are the settings that the command line gave to both
// sides of the view; a technique's overrides come on top of them.
namespace raygauge::viewer {

/// The preset, its overrides, and as further overrides the flags that reach it. Given to a command that has no
/// rendering flags, this draws the same picture.
[[nodiscard]] std::string fullSpelling(Candidate technique, const Settings& flags);

/// The override if there is one, else the flag's value, else the preset's.
[[nodiscard]] Value valueInEffect(const Candidate& technique, const Settings& flags, const OptionRow& option);
[[nodiscard]] bool isOverridden(const Candidate& technique, const OptionRow& option);

/// Where the technique would have the value without an override, this removes the override, to keep spellings short.
[[nodiscard]] Candidate withOption(Candidate technique, const Settings& flags, const OptionRow& option,
                                   const Value& value);
/// The same overrides on another preset.
[[nodiscard]] Candidate withPreset(Candidate technique, Technique preset);

/// What a drop-down list offers: all of an option's words, or round numbers within its range.
[[nodiscard]] std::vector<Value> suggestedValues(const OptionRow& option);

}  // namespace raygauge::viewer
