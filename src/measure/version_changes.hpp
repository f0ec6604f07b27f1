#pragma once

#include <optional>
#include <string>
#include <vector>

#include "raygauge/compare.hpp"

namespace raygauge {

/// Something that two runs do not share, named as in report.json.
struct Difference {
    std::string group;
    std::string name;
    Value before;
    Value after;

    [[nodiscard]] std::string inWords() const;
};

/// Whether it is in a setting that both runs left to Raygauge, such as the exposure.
[[nodiscard]] bool isAutomatic(const Difference& difference, const Run& before, const Run& after);

/// What comes of two runs being made by different versions of Raygauge, and so is no fault of the second.
struct VersionChanges {
    bool timesCompare = true;
    bool memoryCompares = true;
    double meanErrorSlack = 0.0;  ///< How far the version alone may have moved `flip`. Infinite when none can say.
    double reflectiveErrorSlack = 0.0;
    std::vector<std::string> notes;
};

/// For a whole run. Takes those out of `differences` that the versions explain.
[[nodiscard]] VersionChanges versionChanges(const Report& before, const Report& after,
                                            std::optional<double> referenceChange,
                                            std::vector<Difference>& differences);

/// For one technique: the options that both runs left to Raygauge, and for which its versions chose differently.
[[nodiscard]] std::vector<Difference> changedDefaults(const Report& before, const Report& after, const Result& old,
                                                      const Result& now);

}  // namespace raygauge
