#pragma once

#include <string>

#include "raygauge/tune.hpp"

namespace raygauge {

/// What a technique does, as a phrase: "shadow maps and ray-traced reflections".
[[nodiscard]] std::string choicesInWords(const Result& result);

/// What the next millisecond would buy, as a sentence. For a tier that nothing fits, what comes nearest.
[[nodiscard]] std::string nextStepInWords(const Tuning& tuning, const Tier& tier);

/// Its name in tuned.toml, such as "8ms".
[[nodiscard]] std::string tierName(const Tier& tier);

/// Of those within the memory budget, if there are any.
[[nodiscard]] const Result& fastestResult(const Tuning& tuning);

}  // namespace raygauge
