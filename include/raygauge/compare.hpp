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
    /// Also splits each error by its cause, and makes the yardstick. That takes further pictures, and references.
    bool explainsErrors = false;
};

/// The error of a picture that draws one effect as a technique does, against a reference with that effect alone soft.
struct EffectError {
    Effect effect = Effect::Shadows;
    double flip = 0.0;
    double noiseFlip = 0.0;  ///< Of that reference.
    std::string heatMap;     ///< Techniques that draw the effect alike share the file.
};

/// Shows what a FLIP error looks like: the reference, with every other stripe darkened by as much as gives that error.
struct YardstickMark {
    double flip = 0.0;
    double darkening = 0.0;  ///< The share of the light that is taken away.
    std::string image;
};

/// A technique's measurement, labelled with its name.
struct Result : Measurement {
    std::string image;  ///< File names, beside the report. Empty when there are no images.
    std::string heatMap;
    std::string spelling;                   ///< Candidate::spelling, whatever the label is.
    bool isReference = false;               ///< It is drawn just as the reference is, so its error of 0 says nothing.
    std::vector<EffectError> effectErrors;  ///< One for each effect, under CompareOptions::explainsErrors.
    std::vector<Result> views;              ///< After compareViews, one for each view, labelled with its name.
    std::string clip;                       ///< The file of HistoryPictures::clip, for a technique with history.
};

/// Where a run looked from.
struct ReportedView {
    std::string name;  ///< Empty for the workload's own shot.
    glm::dvec3 eye{0.0};
    glm::dvec3 direction{0.0};
    std::optional<double> fov;  ///< Vertical, in degrees. None for an orthographic camera.
    std::string referenceImage;
    std::optional<glm::dvec3> up;  ///< The top of the picture.
};

/// What report.json holds.
struct Report {
    Run run;
    double budgetMs = 16.7;
    std::string referenceImage;
    std::vector<Result> results;
    std::vector<Skipped> skipped;
    std::vector<Field> referenceSettings;  ///< What referenceTechnique drew with. Empty when there are no images.
    std::vector<YardstickMark> yardstick;
    std::vector<ReportedView> views;  ///< Empty in a report of 0.1.0.
};

struct Comparison {
    Report report;
    std::map<std::string, Image8> pictures;  ///< By file name.
};

/// Throws UnsupportedError when the device has none of the techniques.
[[nodiscard]] Comparison compare(const Bench& bench, const Workload& workload, const CompareOptions& options = {});

/// The file names that Comparison::pictures will have if no technique is skipped, and none shares a heat map.
[[nodiscard]] std::vector<std::string> pictureNames(const CompareOptions& options, const Settings& settings = {});

/// Of those whose p95 frame time fits the budget, the fastest of those with as good as the least error. May be null.
[[nodiscard]] const Result* recommended(const Report& report);

/// The others with as little error as the recommended one, and a frame time that cannot be told from its own.
[[nodiscard]] std::vector<std::string> tiedWithRecommended(const Report& report);

/// Which technique, at what cost and with what error, in a few sentences.
[[nodiscard]] std::string answer(const Report& report);

}  // namespace raygauge
