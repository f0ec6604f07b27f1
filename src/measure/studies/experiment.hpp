#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "raygauge/study.hpp"

namespace raygauge {

inline constexpr std::string_view mobileProfilingPaper =
    "You, Yun, Cho, Seo and Ihm, \"Performance Profiling of Vulkan-based Ray Tracing Renderers on Mobile Platforms\", "
    "J. Korea Computer Graphics Society 31(3), 2025. They measured on a phone.";

/// Two factors crossed: each series is measured at each level of the other. A study fills it, runs it and reads it.
class Experiment {
public:
    Experiment(const Bench& bench, const Workload& workload, const StudyOptions& options);

    [[nodiscard]] const Workload& workload() const { return *workload_; }
    [[nodiscard]] const StudyOptions& options() const { return *options_; }
    /// Whether to leave out the heaviest trials.
    [[nodiscard]] bool skipsHeavyTrials() const { return options_->quick || bench_->device.software; }
    /// The tracer for a study that needs only one.
    [[nodiscard]] Backend backend() const;
    /// The same workload on another scene, at the same exposure.
    [[nodiscard]] Workload withScene(Scene scene) const;

    /// For a study of scenes of its own: the run then describes this one.
    void describe(const Workload& workload);

    void nameFactors(std::string series, std::string level);
    void add(const std::string& series, const Value& level, Technique technique, Workload workload,
             std::optional<Lighting> lighting = {});
    void run();
    /// Also grades each picture against the workload's reference.
    void runWithImages();
    /// The same where each level has a scene of its own, and so a reference.
    void runWithReferencePerLevel();

    /// Null if it was skipped.
    [[nodiscard]] const Measurement* at(const std::string& series, const Value& level) const;
    /// The mean of the displayed picture, over the reference's.
    [[nodiscard]] std::optional<double> brightness(const std::string& series, const Value& level) const;
    /// The time that a study goes by: the GPU's, or the frame's on a device without timestamps.
    [[nodiscard]] const Timing& timeOf(const Measurement& measurement) const;
    /// "GPU time" or "frame time".
    [[nodiscard]] std::string_view timeName() const;
    [[nodiscard]] Ratio timeRatio(const Measurement& numerator, const Measurement& denominator) const;
    /// One ratio of times for each level at which both were measured.
    [[nodiscard]] std::vector<Ratio> ratios(const std::string& numerator, const std::string& denominator) const;
    /// The same, for whichever of the numerators is fastest at each level.
    [[nodiscard]] std::vector<Ratio> bestRatios(std::span<const std::string> numerators,
                                                const std::string& denominator) const;
    /// A finding without data, which says why the first skipped trial was.
    [[nodiscard]] Finding unmeasured(std::string published) const;

    using PointOf = std::function<PlotPoint(double level, const Measurement&)>;
    /// Adds a plot with a line for each series. Levels that are words count from 0.
    void plot(Plot plot, const PointOf& pointOf);
    /// The same with the time on its vertical axis.
    void plotTime(std::string title, Axis levels, PlotStyle style = PlotStyle::LinesAndMarkers);
    [[nodiscard]] Axis levelAxis(std::string title) const;
    [[nodiscard]] Axis timeAxis() const;

    Study study;

private:
    struct Cell {
        std::string series;
        Value level;
        std::optional<size_t> row;
        std::optional<double> brightness;
    };

    using GraderOf = std::function<const ImageGrader&(size_t trial)>;

    void collect(const GraderOf& graderOf);
    [[nodiscard]] const Cell* find(const std::string& series, const Value& level) const;

    const Bench* bench_;
    const Workload* workload_;
    const StudyOptions* options_;
    std::string seriesFactor_;
    std::string levelFactor_;
    std::vector<std::string> series_;
    std::vector<Value> levels_;
    std::vector<Cell> cells_;
    std::vector<Trial> trials_;
};

[[nodiscard]] PlotPoint shadowRayPoint(double level, const Measurement& measurement);
[[nodiscard]] PlotPoint errorPoint(double level, const Measurement& measurement);

/// Whether most of the ratios lie beyond a threshold by more than their noise.
[[nodiscard]] Verdict mostlyBelow(std::span<const Ratio> ratios, double threshold);
[[nodiscard]] Verdict mostlyAbove(std::span<const Ratio> ratios, double threshold);

/// "0.82 times" or "0.82 to 0.97 times".
[[nodiscard]] std::string timesInWords(std::span<const Ratio> ratios);

void studyTriangles(Experiment& experiment);
void studyTracers(Experiment& experiment);
void studyAnyHit(Experiment& experiment);
void studyLights(Experiment& experiment);
void studyFalloff(Experiment& experiment);
void studyCubeMap(Experiment& experiment);
void studyReflections(Experiment& experiment);

}  // namespace raygauge
