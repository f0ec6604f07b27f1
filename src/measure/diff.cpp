#include "raygauge/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "measure/words.hpp"

namespace raygauge {
namespace {

/// Pictures are deterministic, but a reordered sum in a shader moves a few pixels by one step.
constexpr double errorNoise = 0.0005;

void requireComparable(const Report& oldReport, const Report& newReport, std::span<const std::string> allowed) {
    const Run& before = oldReport.run;
    const Run& after = newReport.run;
    std::vector<std::string> differences;
    const auto check = [&](const std::string& group, const std::string& name, const Value& old, const Value& now) {
        const std::string path = group + "." + name;
        // As text, since tools that rewrite JSON do not keep 1 and 1.0 apart.
        if (text(old) == text(now) || std::ranges::count(allowed, path) + std::ranges::count(allowed, group) > 0)
            return;
        differences.push_back(fmt::format("{} was '{}' and is '{}'", path, text(old), text(now)));
    };
    check("device", "name", before.device.name, after.device.name);
    check("device", "driver", before.device.driver, after.device.driver);
    check("device", "software", before.device.software, after.device.software);
    for (const Result& old : oldReport.results) {
        const auto now = std::ranges::find(newReport.results, old.label, &Result::label);
        if (now == newReport.results.end()) continue;
        if (ranOn(before.device, old.renderer) && ranOn(after.device, now->renderer)) continue;
        check("device", old.label, old.renderer.device, now->renderer.device);
    }
    check("scene", "name", before.scene.name, after.scene.name);
    check("scene", "triangles", static_cast<int64_t>(before.scene.triangles),
          static_cast<int64_t>(after.scene.triangles));
    check("scene", "lights", int64_t{before.scene.lights}, int64_t{after.scene.lights});
    // Only those that both have: a later release may record more, and must still accept a stored baseline.
    for (const Field& field : before.settings) {
        if (std::ranges::count(after.settings, field.name, &Field::name) == 0) continue;
        check("settings", field.name, field.value, after.setting(field.name));
    }
    if (differences.empty()) return;
    std::string message = "the runs cannot be compared: " + differences.front();
    for (size_t index = 1; index < differences.size(); ++index) message += "; " + differences[index];
    throw InputError(message);
}

Trend trend(double before, double after, double tolerance, bool beyondNoise) {
    if (beyondNoise && after > before * (1 + tolerance)) return Trend::Worse;
    if (beyondNoise && before > after * (1 + tolerance)) return Trend::Better;
    return Trend::Same;
}

void addChanges(Diff& result, const Result& before, const Result& after, double tolerance) {
    const auto addTime = [&](const char* quantity, const Timing& old, const Timing& now) {
        const bool beyondNoise = !old.confidence || !now.confidence || !tie(old, now);
        result.changes.push_back(
            {before.label, quantity, old.median, now.median, trend(old.median, now.median, tolerance, beyondNoise)});
    };
    const auto addError = [&](const char* quantity, double old, double now) {
        result.changes.push_back(
            {before.label, quantity, old, now, trend(old, now, tolerance, std::abs(now - old) > errorNoise)});
    };
    addTime("gpu_ms", before.gpuMs, after.gpuMs);
    addTime("frame_ms", before.frameMs, after.frameMs);
    if (!before.error) return;
    if (!after.error) {
        result.lost.push_back(fmt::format("{}: its error is no longer measured", before.label));
        return;
    }
    addError("flip", before.error->mean, after.error->mean);
    if (before.error->reflective && after.error->reflective) {
        addError("flip_reflective", *before.error->reflective, *after.error->reflective);
    }
}

std::vector<std::string> notes(const Report& before, const Report& after) {
    std::vector<std::string> result;
    const auto frames = [](const Report& report) {
        return report.results.empty() ? 0 : report.results.front().frameMs.samples.size();
    };
    if (frames(before) != frames(after)) {
        result.push_back(fmt::format("The runs timed {} and {} frames; where things move, give both the same --frames.",
                                     frames(before), frames(after)));
    }
    const auto unsure = [](const Result& each) { return !each.frameMs.confidence; };
    if (std::ranges::any_of(before.results, unsure) || std::ranges::any_of(after.results, unsure)) {
        result.emplace_back("Some times have no confidence interval, so the tolerance alone decides for them.");
    }
    if (before.run.interrupted || after.run.interrupted) result.emplace_back("One of the runs was interrupted.");
    result.insert(result.end(), after.run.warnings.begin(), after.run.warnings.end());
    if (after.run.device.software) result.emplace_back(softwareCaveat);
    return result;
}

}  // namespace

bool Diff::regressed() const {
    return !lost.empty() || std::ranges::count(changes, Trend::Worse, &Change::trend) > 0;
}

Diff diff(const Report& before, const Report& after, const DiffOptions& options) {
    requireComparable(before, after, options.allowed);
    if (before.results.empty()) throw InputError("the old run has no results to compare with");
    Diff result{.notes = notes(before, after)};
    for (const Result& old : before.results) {
        const auto now = std::ranges::find(after.results, old.label, &Result::label);
        if (now != after.results.end()) {
            addChanges(result, old, *now, options.tolerance);
            continue;
        }
        const auto skipped = std::ranges::find(after.skipped, old.label, &Skipped::label);
        result.lost.push_back(fmt::format("{}: no longer measured{}", old.label,
                                          skipped != after.skipped.end() ? " (" + skipped->reason + ")" : ""));
    }
    return result;
}

}  // namespace raygauge
