#include "measure/studies/experiment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/vectors.hpp"
#include "measure/arrival.hpp"
#include "measure/reference.hpp"
#include "measure/views/merge_views.hpp"
#include "measure/words.hpp"

namespace raygauge {
namespace {

double meanLuma(const Image8& picture) {
    double sum = 0.0;
    for (const glm::u8vec4& pixel : picture.pixels) sum += luminance(glm::vec3(pixel));
    return sum / static_cast<double>(picture.pixels.size());
}

template <typename Item>
void addOnce(std::vector<Item>& items, const Item& item) {
    if (std::ranges::count(items, item) == 0) items.push_back(item);
}

}  // namespace

Experiment::Experiment(const Bench& bench, const Workload& workload, const StudyOptions& options)
    : study{.run = describeRun(bench, workload)}, bench_(&bench), workload_(&workload), options_(&options) {}

Backend Experiment::backend() const {
    if (options_->backend) return *options_->backend;
    for (const Backend backend : {Backend::Query, Backend::Pipeline}) {
        if (!bench_->whyUnsupported({Method::Full, backend})) return backend;
    }
    return Backend::Compute;
}

Workload Experiment::withScene(Scene scene) const {
    Shot shot = workload_->shot;
    if (shot.cameraNode) {  // the other scene has the same cameras, but may number its nodes differently
        const std::vector<uint32_t> cameras = cameraNodes(workload_->scene.scene());
        shot.cameraNode = cameraNodes(scene).at(std::ranges::find(cameras, *shot.cameraNode) - cameras.begin());
    }
    return {PreparedScene(std::move(scene)), workload_->settings, shot,
            workload_->exposure.value_or(workload_->scene.exposure())};
}

void Experiment::describe(const Workload& workload) {
    study.run = describeRun(*bench_, workload);
}

void Experiment::nameFactors(std::string series, std::string level) {
    seriesFactor_ = std::move(series);
    levelFactor_ = std::move(level);
}

void Experiment::add(const std::string& series, const Value& level, Technique technique, Workload workload,
                     std::optional<Lighting> lighting) {
    // The published experiments trace every shadow ray.
    if (!workload.settings.lightBufferMemoryMiB) workload.settings.lightBufferMemoryMiB = 0;
    addOnce(series_, series);
    addOnce(levels_, level);
    cells_.push_back({series, level});
    trials_.push_back({fmt::format("{}, {} {}", series, levelFactor_, text(level)), technique, std::move(workload),
                       std::move(lighting)});
}

void Experiment::run() {
    collect({});
}

void Experiment::runWithImages() {
    const ImageGrader grader = drawReference(*bench_, *workload_, study.run).grader;
    if (!study.run.lightEdits.empty()) study.remarks.push_back(editedLightsCaveat(study.run));
    collect([&](size_t /*trial*/) -> const ImageGrader& { return grader; });
}

void Experiment::runWithReferencePerLevel() {
    std::map<Value, ImageGrader> graders;
    std::optional<ReferenceInfo> noisiest;
    for (size_t trial = 0; trial < trials_.size(); ++trial) {
        if (graders.contains(cells_[trial].level)) continue;
        Reference reference = drawReference(*bench_, trials_[trial].workload, study.run);
        mergeReference(noisiest, reference.info);
        graders.emplace(cells_[trial].level, std::move(reference.grader));
    }
    study.run.reference = noisiest;
    collect([&](size_t trial) -> const ImageGrader& { return graders.at(cells_[trial].level); });
}

void Experiment::collect(const GraderOf& graderOf) {
    const Inspect inspect = [&](size_t trial, const Image& image) {
        const GradedImage graded = graderOf(trial).grade(image);
        const double referenceLuma = meanLuma(graderOf(trial).referencePicture());
        if (referenceLuma > 0) cells_[trial].brightness = meanLuma(graded.picture) / referenceLuma;
        return graded.error;
    };
    const auto inspectHistory = [&](size_t trial, const HistoryPictures& history, ImageError& error) {
        gradeHistory(graderOf(trial), history, error);
    };
    const std::vector<Outcome> outcomes =
        measure(*bench_, trials_, options_->schedule, graderOf ? inspect : Inspect(), inspectHistory);
    for (size_t index = 0; index < outcomes.size(); ++index) {
        const auto* measurement = std::get_if<Measurement>(&outcomes[index]);
        if (measurement == nullptr) {
            study.skipped.push_back(std::get<Skipped>(outcomes[index]));
            continue;
        }
        Cell& cell = cells_[index];
        const std::string technique = name(trials_[index].technique);
        cell.row = study.rows.size();
        study.rows.push_back(
            {{{seriesFactor_, cell.series}, {levelFactor_, cell.level}, {"technique", technique}}, *measurement});
        addTimingWarnings(*bench_, study.run, technique, *measurement);
    }
    study.run.interrupted = bench_->interrupted();
    trials_.clear();
}

const Experiment::Cell* Experiment::find(const std::string& series, const Value& level) const {
    const auto cell =
        std::ranges::find_if(cells_, [&](auto& each) { return each.series == series && each.level == level; });
    return cell != cells_.end() ? &*cell : nullptr;
}

const Measurement* Experiment::at(const std::string& series, const Value& level) const {
    const Cell* cell = find(series, level);
    return cell != nullptr && cell->row ? &study.rows[*cell->row].measurement : nullptr;
}

std::optional<double> Experiment::brightness(const std::string& series, const Value& level) const {
    const Cell* cell = find(series, level);
    return cell != nullptr ? cell->brightness : std::nullopt;
}

const Timing& Experiment::timeOf(const Measurement& measurement) const {
    return bench_->device.timestamps ? measurement.gpuMs : measurement.frameMs;
}

std::string_view Experiment::timeName() const {
    return bench_->device.timestamps ? "GPU time" : "frame time";
}

Ratio Experiment::timeRatio(const Measurement& numerator, const Measurement& denominator) const {
    return ratio(timeOf(numerator), timeOf(denominator));
}

std::vector<Ratio> Experiment::ratios(const std::string& numerator, const std::string& denominator) const {
    return bestRatios({&numerator, 1}, denominator);
}

std::vector<Ratio> Experiment::bestRatios(std::span<const std::string> numerators,
                                          const std::string& denominator) const {
    std::vector<Ratio> result;
    for (const Value& level : levels_) {
        const Measurement* best = nullptr;
        for (const std::string& numerator : numerators) {
            const Measurement* each = at(numerator, level);
            if (each != nullptr && (best == nullptr || timeOf(*each).median < timeOf(*best).median)) best = each;
        }
        const Measurement* below = at(denominator, level);
        if (best != nullptr && below != nullptr) result.push_back(timeRatio(*best, *below));
    }
    return result;
}

Finding Experiment::unmeasured(std::string published) const {
    const std::string reason =
        study.skipped.empty() ? "the scene leaves nothing to vary" : study.skipped.front().reason;
    return {std::move(published), fmt::format("Not measured: {}.", reason)};
}

Axis Experiment::levelAxis(std::string title) const {
    Axis axis{std::move(title)};
    std::ranges::transform(levels_, std::back_inserter(axis.categories), text);
    return axis;
}

Axis Experiment::timeAxis() const {
    return {bench_->device.timestamps ? "GPU time, ms" : "Frame time, ms"};
}

void Experiment::plot(Plot plot, const PointOf& pointOf) {
    for (uint32_t index = 0; index < series_.size(); ++index) {
        Series series{.name = series_[index], .color = index, .shape = index};
        for (size_t level = 0; level < levels_.size(); ++level) {
            auto place = static_cast<double>(level);
            if (const auto* count = std::get_if<int64_t>(&levels_[level])) place = static_cast<double>(*count);
            if (const auto* quantity = std::get_if<double>(&levels_[level])) place = *quantity;
            if (const Measurement* found = at(series.name, levels_[level]))
                series.points.push_back(pointOf(place, *found));
        }
        if (!series.points.empty()) plot.series.push_back(std::move(series));
    }
    if (!plot.series.empty()) study.plots.push_back(std::move(plot));
}

void Experiment::plotTime(std::string title, Axis levels, PlotStyle style) {
    plot({"time", std::move(title), std::move(levels), timeAxis(), style}, [&](double level, const Measurement& each) {
        return PlotPoint{.x = level, .y = timeOf(each).median, .yRange = timeOf(each).confidence};
    });
}

PlotPoint shadowRayPoint(double level, const Measurement& measurement) {
    return {level, static_cast<double>(measurement.rays.shadow)};
}

PlotPoint errorPoint(double level, const Measurement& measurement) {
    return {level, flipOf(measurement)};
}

Verdict mostlyBelow(std::span<const Ratio> ratios, double threshold) {
    const auto most = [&](auto holds) { return 2 * std::ranges::count_if(ratios, holds) > std::ssize(ratios); };
    if (most([&](const Ratio& each) { return each.high < threshold; })) return Verdict::Agrees;
    if (most([&](const Ratio& each) { return each.low > threshold; })) return Verdict::Disagrees;
    return Verdict::CannotTell;
}

Verdict mostlyAbove(std::span<const Ratio> ratios, double threshold) {
    const Verdict below = mostlyBelow(ratios, threshold);
    if (below == Verdict::CannotTell) return below;
    return below == Verdict::Agrees ? Verdict::Disagrees : Verdict::Agrees;
}

std::string timesInWords(std::span<const Ratio> ratios) {
    const auto [least, most] = std::ranges::minmax(ratios, {}, &Ratio::value);
    if (most.value - least.value < 0.01) return fmt::format("{:.2f} times", least.value);
    return fmt::format("{:.2f} to {:.2f} times", least.value, most.value);
}

Verdict Study::verdict() const {
    const auto count = [&](Verdict wanted) { return std::ranges::count(findings, wanted, &Finding::verdict); };
    if (count(Verdict::CannotTell) == std::ssize(findings)) return Verdict::CannotTell;
    if (count(Verdict::Agrees) == std::ssize(findings)) return Verdict::Agrees;
    return count(Verdict::Agrees) + count(Verdict::PartlyAgrees) > 0 ? Verdict::PartlyAgrees : Verdict::Disagrees;
}

Study runStudy(const Bench& bench, StudyKind kind, const Workload& workload, const StudyOptions& options) {
    constexpr std::array studies{studyTriangles, studyTracers, studyAnyHit,     studyLights,
                                 studyFalloff,   studyCubeMap, studyReflections};
    Experiment experiment(bench, workload, options);
    experiment.study.kind = kind;
    experiment.study.source = mobileProfilingPaper;
    studies.at(static_cast<size_t>(kind))(experiment);
    return std::move(experiment.study);
}

}  // namespace raygauge
