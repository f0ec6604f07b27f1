#include "raygauge/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/require.hpp"
#include "measure/run_noise.hpp"
#include "measure/version_changes.hpp"
#include "measure/words.hpp"

namespace raygauge {
namespace {

/// Pictures are deterministic, but a reordered sum in a shader moves a few pixels by one step.
constexpr double errorNoise = 0.0005;

/// The result of the same name, else of the same technique under another.
const Result* counterpart(const Result& result, const Report& other) {
    auto found = std::ranges::find(other.results, result.label, &Result::label);
    if (found == other.results.end() && !result.spelling.empty()) {
        found = std::ranges::find(other.results, result.spelling, &Result::spelling);
    }
    return found != other.results.end() ? &*found : nullptr;
}

std::vector<Difference> differencesOf(const Report& oldReport, const Report& newReport) {
    const Run& before = oldReport.run;
    const Run& after = newReport.run;
    std::vector<Difference> all{{"device", "name", before.device.name, after.device.name},
                                {"device", "driver", before.device.driver, after.device.driver},
                                {"device", "software", before.device.software, after.device.software},
                                {"scene", "name", before.scene.name, after.scene.name},
                                {"scene", "triangles", static_cast<int64_t>(before.scene.triangles),
                                 static_cast<int64_t>(after.scene.triangles)},
                                {"scene", "lights", int64_t{before.scene.lights}, int64_t{after.scene.lights}}};
    // Only those that both have: a later release may record more, and must still accept a stored baseline.
    for (const Field& field : before.settings) {
        if (std::ranges::count(after.settings, field.name, &Field::name) == 0) continue;
        all.push_back({"settings", field.name, field.value, after.setting(field.name)});
    }
    for (const Result& old : oldReport.results) {
        const Result* now = counterpart(old, newReport);
        if (now == nullptr) continue;
        if (!old.spelling.empty() && !now->spelling.empty())
            all.push_back({"technique", old.label, old.spelling, now->spelling});
        if (ranOn(before.device, old.renderer) && ranOn(after.device, now->renderer)) continue;
        all.push_back({"device", old.label, old.renderer.device, now->renderer.device});
    }
    // As text, since tools that rewrite JSON do not keep 1 and 1.0 apart.
    std::erase_if(all, [](const Difference& each) { return text(each.before) == text(each.after); });
    return all;
}

void requireAllowed(std::span<const Difference> differences, std::span<const std::string> allowed) {
    std::string refused;
    for (const Difference& each : differences) {
        if (std::ranges::count(allowed, each.group) + std::ranges::count(allowed, each.group + "." + each.name) > 0)
            continue;
        refused += (refused.empty() ? "" : "; ") + each.inWords();
    }
    require(refused.empty(), "the runs cannot be compared: {}", refused);
}

/// Adds one technique's changes to a Diff.
struct Judge {
    const Result& old;
    const Result& now;
    const DiffOptions& options;
    const VersionChanges& version;
    Diff& result;

    void addTime(const char* quantity, Timing Measurement::* time) const {
        std::vector<double> repeats;
        for (const Report& repeat : options.repeats) {
            const Result* same = counterpart(old, repeat);
            if (same != nullptr && (same->*time).median > 0) repeats.push_back((same->*time).median);
        }
        const auto [before, after, beyondNoise] = changeBetweenRuns(old.*time, now.*time, repeats);
        add({old.label, quantity, before, after}, beyondNoise, !version.timesCompare);
    }

    void addError(const char* quantity, double before, double after, double versionSlack) const {
        const double moved = std::abs(after - before);
        if (moved <= errorNoise) {
            result.changes.push_back({old.label, quantity, before, after});
        } else {
            add({old.label, quantity, before, after}, true, moved <= versionSlack);
        }
    }

    void add(Change change, bool beyondNoise, bool byVersion) const {
        const auto [less, more] = std::minmax(change.before, change.after);
        if (more > less * (1 + options.tolerance)) {
            change.byVersion = byVersion;
            change.withinNoise = !byVersion && !beyondNoise;
            if (!byVersion && beyondNoise) change.trend = change.after > change.before ? Trend::Worse : Trend::Better;
        }
        result.changes.push_back(std::move(change));
    }

    void addAll() const {
        addTime("gpu_ms", &Measurement::gpuMs);
        addTime("frame_ms", &Measurement::frameMs);
        if (!old.error) return;
        if (!now.error) {
            result.lost.push_back(fmt::format("{}: its error is no longer measured", old.label));
            return;
        }
        addError("flip", old.error->mean, now.error->mean, version.meanErrorSlack);
        if (old.error->reflective && now.error->reflective) {
            addError("flip_reflective", *old.error->reflective, *now.error->reflective, version.reflectiveErrorSlack);
        }
    }
};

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
    std::vector<Difference> differences = differencesOf(before, after);
    const VersionChanges ofRun = versionChanges(before, after, options.referenceChange, differences);
    requireAllowed(differences, options.allowed);
    for (size_t index = 0; index < options.repeats.size(); ++index) {
        within(fmt::format("repeat {}", index + 1),
               [&] { requireAllowed(differencesOf(before, options.repeats[index]), options.allowed); });
    }
    require(!before.results.empty(), "the old run has no results to compare with");

    Diff result{.notes = ofRun.notes};
    for (const Result& old : before.results) {
        if (const Result* now = counterpart(old, after)) {
            VersionChanges ofTechnique = ofRun;
            for (const Difference& changed : changedDefaults(before, after, old, *now)) {
                ofTechnique.meanErrorSlack = ofTechnique.reflectiveErrorSlack = HUGE_VAL;
                result.notes.push_back(
                    fmt::format("Changed by the version: {}, so its errors are not judged.", changed.inWords()));
            }
            Judge{old, *now, options, ofTechnique, result}.addAll();
            continue;
        }
        const auto skipped = std::ranges::find(after.skipped, old.label, &Skipped::label);
        result.lost.push_back(fmt::format("{}: no longer measured{}", old.label,
                                          skipped != after.skipped.end() ? " (" + skipped->reason + ")" : ""));
    }
    if (options.repeats.empty()) {
        result.notes.push_back(
            fmt::format("One run cannot show how far runs differ by chance, so {:g}% is assumed, on top of the "
                        "noise within each; --repeat measures it.",
                        100 * assumedRunNoise));
    }
    std::ranges::move(notes(before, after), std::back_inserter(result.notes));
    return result;
}

}  // namespace raygauge
