#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "raygauge/compare.hpp"

namespace raygauge {

struct DiffOptions {
    double tolerance = 0.05;           ///< The share by which a time or an error may grow.
    std::vector<std::string> allowed;  ///< What may differ between the runs, such as "device.driver" or "settings".
    std::vector<Report> repeats;       ///< More runs of the old command, which show how far runs differ by chance.
    /// The mean FLIP between the two runs' reference pictures, which tells whether a new version draws them otherwise.
    std::optional<double> referenceChange;
    bool counts = false;  ///< Also judge rays and memory, and accept a scene that has been edited.
    bool times = true;    ///< Without them, the two runs may be from different devices.
};

enum class Trend : uint8_t { Better, Same, Worse };

struct Change {
    std::string technique;
    std::string quantity;  ///< As report.json names it.
    double before = 0.0;
    double after = 0.0;
    Trend trend = Trend::Same;
    bool withinNoise = false;  ///< It moved by more than the tolerance, but chance could explain that.
    bool byVersion = false;    ///< The two versions do not measure this alike, so it is not judged.
    std::string view;          ///< Empty for the technique as a whole.
};

struct Diff {
    std::vector<Change> changes;
    std::vector<std::string> lost;  ///< What the old run measured and the new one did not.
    std::vector<std::string> notes;
    std::vector<std::string> sceneEdits;  ///< How the scene changed, a sentence each.

    [[nodiscard]] bool regressed() const;
};

/// Throws InputError, naming each difference, when the scene, the settings or the device differ.
[[nodiscard]] Diff diff(const Report& before, const Report& after, const DiffOptions& options = {});

/// Throws as `diff` would, for a caller that has yet to spend the time on the second run.
void requireComparable(const Run& before, const Run& after, const DiffOptions& options);

}  // namespace raygauge
