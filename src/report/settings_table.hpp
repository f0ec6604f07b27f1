#pragma once

#include <optional>

#include "raygauge/compare.hpp"
#include "report/table.hpp"

namespace raygauge {

/// The rendering options of a report's results, split so that what sets them apart stands out.
struct SettingsTable {
    std::optional<Table> differing;  ///< A row for each result. A cell is empty where the option makes no difference.
    std::vector<Field> shared;       ///< The same for every result that they reach.
};

[[nodiscard]] SettingsTable settingsTable(const Report& report);

/// None for a stored result whose preset this version lacks.
[[nodiscard]] std::optional<Technique> presetOf(const Result& result);

}  // namespace raygauge
