#pragma once

#include "raygauge/tune_report.hpp"
#include "report/formats.hpp"
#include "report/table.hpp"

namespace raygauge {

[[nodiscard]] std::string toJson(const Tuning& tuning);
[[nodiscard]] std::string toHtml(const Tuning& tuning, const PictureUrls& urls);

/// The front, numbered from the fastest.
[[nodiscard]] Table frontTable(const Tuning& tuning);
/// The budgets for which this result is the answer, such as "4 and 8 ms". Empty if there are none.
[[nodiscard]] std::string tiersOf(const Tuning& tuning, size_t result);
/// Its time, error and memory, as a phrase.
[[nodiscard]] std::string figuresInWords(const Tuning& tuning, const Result& result);

}  // namespace raygauge
