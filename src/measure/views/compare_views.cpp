#include <fmt/core.h>

#include <algorithm>

#include "base/require.hpp"
#include "measure/views/merge_views.hpp"

namespace raygauge {
namespace {

/// Moves the view's pictures in with the first's, under names of their own.
void adoptPictures(Comparison& all, Comparison& one, size_t view) {
    if (view > 0) {
        for (const YardstickMark& mark : one.report.yardstick) one.pictures.erase(mark.image);
    }
    for (auto& [name, picture] : one.pictures) all.pictures[pictureNameInView(name, view)] = std::move(picture);
    const auto rename = [&](std::string& name) { name = pictureNameInView(name, view); };
    rename(one.report.referenceImage);
    rename(one.report.views.front().referenceImage);
    for (Result& result : one.report.results) {
        rename(result.image);
        rename(result.heatMap);
        rename(result.clip);
        for (EffectError& effect : result.effectErrors) rename(effect.heatMap);
    }
}

/// Of the techniques that every view measured. The others count as skipped.
void mergeReports(Report& merged, std::span<const Report> reports, std::span<const NamedShot> shots) {
    merged = reports.front();
    merged.results.clear();
    merged.views.clear();
    for (size_t view = 0; view < reports.size(); ++view)
        merged.views.emplace_back(reports[view].views.front()).name = shots[view].name;
    for (const Result& first : reports.front().results) {
        std::vector<Result> views;
        for (const Report& report : reports) {
            const auto same = std::ranges::find(report.results, first.label, &Result::label);
            if (same == report.results.end()) {
                merged.skipped.push_back(*std::ranges::find(report.skipped, first.label, &Skipped::label));
                break;
            }
            views.push_back(*same);
        }
        if (views.size() == reports.size()) merged.results.push_back(mergeViews(std::move(views), shots));
    }
    // Raygauge chose these, so an edit of the scene or another version may move them.
    std::vector<std::string>& automatic = merged.run.automatic;
    const auto isAutomatic = [](const NamedShot& shot) { return shot.name.starts_with("auto-"); };
    if (std::ranges::all_of(shots, isAutomatic) && std::ranges::count(automatic, "eye") == 0)
        automatic.insert(automatic.end(), {"eye", "direction"});
    for (const Report& report : reports) {
        if (report.run.reference) mergeReference(merged.run.reference, *report.run.reference);
        for (const std::string& warning : report.run.warnings) {
            if (std::ranges::count(merged.run.warnings, warning) == 0) merged.run.warnings.push_back(warning);
        }
    }
}

}  // namespace

Comparison compareViews(const Bench& bench, const Workload& workload, std::span<const NamedShot> shots,
                        const CompareOptions& options) {
    require(!shots.empty(), "there is no view to compare the techniques in");
    CompareOptions inView = options;
    inView.schedule.seconds /= static_cast<double>(shots.size());
    std::vector<std::string> said;
    Bench reporting = bench;
    reporting.warn = [&](std::string_view warning) {
        if (std::ranges::count(said, warning) == 0) bench.warn(said.emplace_back(warning));
    };

    Comparison all;
    std::vector<Report> reports;
    for (size_t view = 0; view < shots.size() && (view == 0 || !bench.interrupted()); ++view) {
        reporting.progress = [&](std::string_view line) {
            bench.progress(fmt::format("View {} of {}: {}", view + 1, shots.size(), line));
        };
        Workload seen = workload;
        seen.shot = shots[view].shot;
        Comparison one;
        try {
            one = compare(reporting, seen, inView);
        } catch (const DeviceLostError&) {
            if (view == 0 || !bench.interrupted()) throw;
            break;
        }
        // A view that was cut short would cost the finished ones those techniques that it did not reach.
        if (view > 0 && one.report.run.interrupted && one.report.results.size() < reports.front().results.size()) break;
        if (!one.report.results.empty() && !inView.schedule.frames)
            inView.schedule.frames = static_cast<uint32_t>(one.report.results.front().frameMs.count);
        adoptPictures(all, one, view);
        reports.push_back(std::move(one.report));
    }

    mergeReports(all.report, reports, shots);
    all.report.run.interrupted = bench.interrupted();
    return all;
}

}  // namespace raygauge
