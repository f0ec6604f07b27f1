#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "raygauge/candidate.hpp"
#include "raygauge/measure.hpp"

namespace raygauge {

struct CompareOptions {
    std::vector<Technique> techniques{allTechniques.begin(), allTechniques.end()};
    Schedule schedule;
    double budgetMs = 16.7;
    bool images = true;                 ///< Without them there are times, but no errors and no recommendation.
    std::vector<Candidate> candidates;  ///< Techniques with overrides. If there are any, they replace `techniques`.
};

/// A technique's measurement, labelled with its name.
struct Result : Measurement {
    std::string image;  ///< File names, beside the report. Empty when there are no images.
    std::string heatMap;
    std::string spelling;      ///< Candidate::spelling, whatever the label is.
    bool isReference = false;  ///< It is drawn just as the reference is, so its error of 0 says nothing.
};

/// What report.json holds.
struct Report {
    Run run;
    double budgetMs = 16.7;
    std::string referenceImage;
    std::vector<Result> results;
    std::vector<Skipped> skipped;
    std::vector<Field> referenceSettings;  ///< What referenceTechnique drew with. Empty when there are no images.
};

struct Comparison {
    Report report;
    std::map<std::string, Image8> pictures;  ///< By file name.
};

/// Throws UnsupportedError when the device has none of the techniques.
[[nodiscard]] Comparison compare(const Bench& bench, const Workload& workload, const CompareOptions& options = {});

/// The file names that Comparison::pictures will have if no technique is skipped.
[[nodiscard]] std::vector<std::string> pictureNames(const CompareOptions& options);

/// Of those whose p95 frame time fits the budget, the fastest of those with as good as the least error. May be null.
[[nodiscard]] const Result* recommended(const Report& report);

/// The others with as little error as the recommended one, and a frame time that cannot be told from its own.
[[nodiscard]] std::vector<std::string> tiedWithRecommended(const Report& report);

/// Which technique, at what cost and with what error, in a few sentences.
[[nodiscard]] std::string answer(const Report& report);

}  // namespace raygauge
