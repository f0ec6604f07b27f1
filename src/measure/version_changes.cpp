#include "measure/version_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace raygauge {
namespace {

/// Reference pictures this close are the same but for rounding.
constexpr double sameReference = 0.0005;

/// Without the old reference picture, these are what a corrected picture is allowed to add to an error.
constexpr double assumedMeanSlack = 0.01;
constexpr double assumedReflectiveSlack = 0.02;

void leaveErrorsUnjudged(VersionChanges& changes) {
    changes.meanErrorSlack = changes.reflectiveErrorSlack = HUGE_VAL;
}

void allowForCorrectedPictures(VersionChanges& changes, std::optional<double> referenceChange) {
    if (!referenceChange) {
        changes.meanErrorSlack = assumedMeanSlack;
        changes.reflectiveErrorSlack = assumedReflectiveSlack;
        changes.notes.push_back(fmt::format(
            "A new version may correct the pictures, so up to {} of flip and {} of flip_reflective count as changed by "
            "the version. With each reference.png beside its report.json, diff can tell whether it did.",
            assumedMeanSlack, assumedReflectiveSlack));
    } else if (*referenceChange > sameReference) {
        changes.meanErrorSlack = 2 * *referenceChange;  // the technique's picture may have moved as far again
        changes.reflectiveErrorSlack = HUGE_VAL;        // all of the change may lie in the mirrors
        changes.notes.push_back(
            fmt::format("Changed by the version: the reference picture, by a mean FLIP of {:.4f}.", *referenceChange));
    }
}

/// 0.1.0 recorded no settings for its reference, and drew it with the run's, however low.
void allowForDegradedReference(VersionChanges& changes, const Report& report) {
    if (report.referenceImage.empty() || !report.referenceSettings.empty()) return;
    const Settings given = settingsFromFields(flagOptions(), report.run.settings);
    for (const OptionRow& option : flagOptions()) {
        if (!option.raisesReference || option.get(given) >= option.get({})) continue;
        leaveErrorsUnjudged(changes);
        changes.notes.push_back(
            fmt::format("Changed by the version: --{} {} lowered the reference in {}, so errors are not judged.",
                        option.name, option.format(option.get(given)), report.run.version));
    }
}

bool comesOfVersion(const Difference& difference, const Run& before, const Run& after) {
    if (isAutomatic(difference, before, after)) return true;
    // Since 0.2.0, hidden nodes and the second copy of a two-sided OBJ face are left out. No version adds any.
    return difference.group == "scene" && before.scene.name == after.scene.name && difference.after < difference.before;
}

}  // namespace

std::string Difference::inWords() const {
    return fmt::format("{}.{} was '{}' and is '{}'", group, name, text(before), text(after));
}

bool isAutomatic(const Difference& difference, const Run& before, const Run& after) {
    return difference.group == "settings" && std::ranges::count(before.automatic, difference.name) > 0 &&
           std::ranges::count(after.automatic, difference.name) > 0;
}

VersionChanges versionChanges(const Report& before, const Report& after, std::optional<double> referenceChange,
                              std::vector<Difference>& differences) {
    if (before.run.version == after.run.version) return {};
    VersionChanges changes{
        .memoryCompares = false,
        .notes = {fmt::format("The runs are by Raygauge {} and {}.", before.run.version, after.run.version)}};
    if (!before.referenceImage.empty()) allowForCorrectedPictures(changes, referenceChange);
    if (referenceChange.value_or(1) > sameReference) {
        allowForDegradedReference(changes, before);
        allowForDegradedReference(changes, after);
    }
    std::erase_if(differences, [&](const Difference& difference) {
        if (!comesOfVersion(difference, before.run, after.run)) return false;
        const bool movesCamera = difference.group == "settings" && difference.name != "exposure";
        if (movesCamera) changes.timesCompare = false;
        leaveErrorsUnjudged(changes);
        changes.notes.push_back(fmt::format("Changed by the version: {}, so {} are not judged.", difference.inWords(),
                                            movesCamera ? "times and errors" : "errors"));
        return true;
    });
    return changes;
}

std::vector<Difference> changedDefaults(const Report& before, const Report& after, const Result& old,
                                        const Result& now) {
    if (before.run.version == after.run.version) return {};
    const Settings oldSettings = settingsFromFields(overrideOptions(), old.settings);
    const Settings newSettings = settingsFromFields(overrideOptions(), now.settings);
    std::vector<Difference> differences;
    for (const OptionRow& option : overrideOptions()) {
        const bool leftToRaygauge =
            before.run.setting(option.key()) == Value() && after.run.setting(option.key()) == Value();
        const Difference difference{now.label, option.key(), option.get(oldSettings), option.get(newSettings)};
        const bool known = difference.before != Value() && difference.after != Value();
        if (leftToRaygauge && known && difference.before != difference.after) differences.push_back(difference);
    }
    return differences;
}

}  // namespace raygauge
