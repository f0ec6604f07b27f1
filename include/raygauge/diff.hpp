#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "raygauge/compare.hpp"

namespace raygauge {

struct DiffOptions {
    double tolerance = 0.05;           ///< The share by which a time or an error may grow.
    std::vector<std::string> allowed;  ///< What may differ between the runs, such as "device.driver" or "settings".
};

enum class Trend : uint8_t { Better, Same, Worse };

struct Change {
    std::string technique;
    std::string quantity;  ///< As report.json names it.
    double before = 0.0;
    double after = 0.0;
    Trend trend = Trend::Same;
};

struct Diff {
    std::vector<Change> changes;
    std::vector<std::string> lost;  ///< What the old run measured and the new one did not.
    std::vector<std::string> notes;

    [[nodiscard]] bool regressed() const;
};

/// Throws InputError, naming each difference, when the scene, the settings or the device differ.
[[nodiscard]] Diff diff(const Report& before, const Report& after, const DiffOptions& options = {});

}  // namespace raygauge
