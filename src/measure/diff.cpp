#include "raygauge/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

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

std::string viewsInWords(const Report& report) {
    std::vector<std::string> names;
    std::ranges::transform(report.views, std::back_inserter(names), &ReportedView::name);
    return listInWords(names);
}

bool looksAlike(const ReportedView& a, const ReportedView& b) {
    constexpr double rounding = 1e-4;
    return glm::distance(a.eye, b.eye) < rounding && glm::distance(a.direction, b.direction) < rounding &&
           std::abs(a.fov.value_or(0) - b.fov.value_or(0)) < rounding;
}

std::string placeInWords(const ReportedView& view) {
    return fmt::format("{} at {:.4f},{:.4f},{:.4f} along {:.4f},{:.4f},{:.4f}, fov {:.4f}", view.name, view.eye.x,
                       view.eye.y, view.eye.z, view.direction.x, view.direction.y, view.direction.z,
                       view.fov.value_or(0));
}

/// The run's settings describe only its first view.
void addViewDifferences(std::vector<Difference>& all, const Report& before, const Report& after) {
    if (before.views.size() <= 1 && after.views.size() <= 1) return;
    all.push_back({"settings", "views", viewsInWords(before), viewsInWords(after)});
    if (viewsInWords(before) != viewsInWords(after)) return;
    for (size_t view = 1; view < std::min(before.views.size(), after.views.size()); ++view) {
        if (!looksAlike(before.views[view], after.views[view]))
            all.push_back({"settings", "eye", placeInWords(before.views[view]), placeInWords(after.views[view])});
    }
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
    addViewDifferences(all, oldReport, newReport);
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

bool isAllowed(const Difference& each, const DiffOptions& options) {
    if (each.group == "device" && !options.times) return true;
    if (each.group == "scene" && each.name != "name" && options.counts) return true;
    return std::ranges::count(options.allowed, each.group) > 0 ||
           std::ranges::count(options.allowed, each.group + "." + each.name) > 0;
}

void requireAllowed(std::span<const Difference> differences, const DiffOptions& options) {
    std::string refused;
    for (const Difference& each : differences) {
        if (!isAllowed(each, options)) refused += (refused.empty() ? "" : "; ") + each.inWords();
    }
    require(refused.empty(), "the runs cannot be compared: {}", refused);
}

/// An edit of the scene moves what Raygauge works out from it. Takes those settings out of `differences`, if edits are
/// accepted, and returns them.
std::vector<Difference> takeEffectsOfEdits(std::vector<Difference>& differences, const Run& before, const Run& after,
                                           const DiffOptions& options) {
    std::vector<Difference> effects;
    if (!isAllowed({"scene", "triangles"}, options) && !isAllowed({"scene", "lights"}, options)) return effects;
    std::erase_if(differences, [&](const Difference& each) {
        if (!isAutomatic(each, before, after)) return false;
        effects.push_back(each);
        return true;
    });
    return effects;
}

/// Drivers differ in what they allocate, but one software driver is much like the next.
bool allocateAlike(const DeviceInfo& a, const DeviceInfo& b) {
    return a.name == b.name || (a.software && b.software);
}

/// Adds one technique's changes to a Diff.
struct Judge {
    const Result& old;
    const Result& now;
    const DiffOptions& options;
    const VersionChanges& version;
    bool judgesErrors;
    bool judgesMemory;
    bool judgesGpuTime;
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

    /// Counts have no noise.
    void addCount(const char* quantity, uint64_t before, uint64_t after, const std::string& view = {}) const {
        if (before == 0 && after == 0) return;
        Change change{old.label, quantity, static_cast<double>(before), static_cast<double>(after)};
        change.view = view;
        add(std::move(change), true, !version.timesCompare);
    }

    void addRays(const RayCounts& before, const RayCounts& after, const std::string& view = {}) const {
        addCount("rays.primary", before.primary, after.primary, view);
        addCount("rays.shadow", before.shadow, after.shadow, view);
        addCount("rays.secondary", before.secondary, after.secondary, view);
    }

    /// View by view, or what grew in a cheap one would hide behind the dearest.
    void addCounts() const {
        const bool byView = old.views.size() > 1 && old.views.size() == now.views.size();
        if (!byView) addRays(old.rays, now.rays);
        for (size_t view = 0; byView && view < old.views.size(); ++view)
            addRays(old.views[view].rays, now.views[view].rays, old.views[view].label);
        if (!judgesMemory) return;
        const auto bytes = [](const Result& each) { return static_cast<double>(each.renderer.gpuBytes); };
        if (bytes(old) + bytes(now) > 0)
            add({old.label, "gpu_bytes", bytes(old), bytes(now)}, true, !version.memoryCompares);
    }

    void addAll() const {
        if (options.times) {
            if (judgesGpuTime) addTime("gpu_ms", &Measurement::gpuMs);
            addTime("frame_ms", &Measurement::frameMs);
        }
        if (options.counts) addCounts();
        if (!old.error || !judgesErrors) return;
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

std::vector<std::string> notesOnTimes(const Report& before, const Report& after, const DiffOptions& options) {
    std::vector<std::string> result;
    if (options.repeats.empty()) {
        result.push_back(
            fmt::format("One run cannot show how far runs differ by chance, so {:g}% is assumed, on top of the "
                        "noise within each; --repeat measures it.",
                        100 * assumedRunNoise));
    }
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
    if (after.run.device.software) result.emplace_back(softwareCaveat);
    return result;
}

std::vector<std::string> sceneEdits(const SceneSummary& before, const SceneSummary& after) {
    std::vector<std::string> edits;
    const auto add = [&](std::string_view things, uint64_t old, uint64_t now) {
        if (old != now) edits.push_back(fmt::format("The scene went from {} to {} {}.", old, now, things));
    };
    add("lights", before.lights, after.lights);
    add("triangles", before.triangles, after.triangles);
    return edits;
}

}  // namespace

bool Diff::regressed() const {
    return !lost.empty() || std::ranges::count(changes, Trend::Worse, &Change::trend) > 0;
}

Diff diff(const Report& before, const Report& after, const DiffOptions& options) {
    std::vector<Difference> differences = differencesOf(before, after);
    const VersionChanges ofRun = versionChanges(before, after, options.referenceChange, differences);
    const std::vector<Difference> effects = takeEffectsOfEdits(differences, before.run, after.run, options);
    requireAllowed(differences, options);
    for (size_t index = 0; index < options.repeats.size(); ++index) {
        within(fmt::format("repeat {}", index + 1),
               [&] { requireAllowed(differencesOf(before, options.repeats[index]), options); });
    }
    require(!before.results.empty(), "the old run has no results to compare with");
    const bool hasErrors = std::ranges::any_of(before.results, [](auto& each) { return each.error.has_value(); });
    require(options.times || options.counts || (hasErrors && effects.empty()),
            "without times there is nothing to judge; add --counts");

    Diff result{.notes = ofRun.notes, .sceneEdits = sceneEdits(before.run.scene, after.run.scene)};
    for (const Difference& effect : effects) {
        result.notes.push_back(
            fmt::format("Moved by the scene's edit: {}, so errors are not judged. `compare --baseline` holds it still.",
                        effect.inWords()));
    }
    const bool judgesMemory = allocateAlike(before.run.device, after.run.device);
    if (options.counts && !judgesMemory)
        result.notes.emplace_back("The runs are from different devices, so gpu_bytes is not judged.");
    const bool judgesGpuTime = before.run.device.timestamps && after.run.device.timestamps;
    if (options.times && !judgesGpuTime) result.notes.emplace_back("A run had no timestamps, so gpu_ms is not judged.");
    for (const Result& old : before.results) {
        if (const Result* now = counterpart(old, after)) {
            VersionChanges ofTechnique = ofRun;
            for (const Difference& changed : changedDefaults(before, after, old, *now)) {
                ofTechnique.meanErrorSlack = ofTechnique.reflectiveErrorSlack = HUGE_VAL;
                result.notes.push_back(
                    fmt::format("Changed by the version: {}, so its errors are not judged.", changed.inWords()));
            }
            Judge{old, *now, options, ofTechnique, effects.empty(), judgesMemory, judgesGpuTime, result}.addAll();
            continue;
        }
        const auto skipped = std::ranges::find(after.skipped, old.label, &Skipped::label);
        result.lost.push_back(fmt::format("{}: no longer measured{}", old.label,
                                          skipped != after.skipped.end() ? " (" + skipped->reason + ")" : ""));
    }
    if (options.times) std::ranges::move(notesOnTimes(before, after, options), std::back_inserter(result.notes));
    if (before.run.interrupted || after.run.interrupted) result.notes.emplace_back("One of the runs was interrupted.");
    std::ranges::copy(after.run.warnings, std::back_inserter(result.notes));
    return result;
}

void requireComparable(const Run& before, const Run& after, const DiffOptions& options) {
    const Report old{before};
    const Report now{after};
    std::vector<Difference> differences = differencesOf(old, now);
    std::ignore = versionChanges(old, now, std::nullopt, differences);
    takeEffectsOfEdits(differences, before, after, options);
    requireAllowed(differences, options);
}

}  // namespace raygauge
