#include "cli/techniques.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/require.hpp"
#include "cli/console.hpp"
#include "cli/values.hpp"
#include "measure/reference.hpp"

namespace raygauge::cli {
namespace {

void warnOfIdleOverrides(const Candidate& technique, const Settings& settings) {
    for (const Field& given : technique.overrides) {
        if (technique.isReachedBy(overrideOption(given.name), settings)) continue;
        printWarning(fmt::format("the override {} does not reach {}, so it has no effect", given.name, technique.name));
    }
}

void warnOfIdleFlag(const OptionRow& flag, std::span<const Candidate> techniques, const Settings& settings) {
    bool overridden = false;
    for (const Candidate& technique : techniques) {
        if (!technique.isReachedBy(flag, settings)) continue;
        if (std::ranges::count(technique.overrides, flag.name, &Field::name) == 0) return;
        overridden = true;
    }
    std::string advice;
    if (overridden) {
        advice = ": an override takes its place";
    } else if (flag.given == Given::AsFlag) {  // the override of the same name reaches more
        advice = fmt::format("; write +{}={} after a technique", flag.name, flag.format(flag.get(settings)));
    }
    printWarning(fmt::format("--{} reaches none of this command's techniques{}", flag.name, advice));
}

}  // namespace

Option techniqueOption(Candidate& technique, const SceneRequest& request) {
    return {"technique", "T",
            fmt::format("A preset that `devices` lists, with any +OPTION=VALUE after it ({})", technique.name),
            [&](std::string_view text) { technique = parseCandidate(text, request.namedTechniques); }};
}

Option techniquesOption(std::vector<Candidate>& techniques, const SceneRequest& request) {
    return {"techniques", "T,T", "Presets, methods or backends, each with any +OPTION=VALUE after it (all)",
            [&](std::string_view list) { techniques = parseCandidates(list, request.namedTechniques, printWarning); }};
}

std::string overrideHelp(size_t column) {
    std::string help =
        "Overrides follow a technique, as in hybrid-query+shadows=maps+shadow-memory=32.\nEach rendering option is "
        "one, and so are these:\n";
    for (const OptionRow& row : overrideOptions()) {
        if (row.given != Given::AsOverride) continue;
        const std::string usage = fmt::format("  +{}={}", row.name, placeholderOf(row));
        if (usage.size() < column) {
            help += fmt::format("{:<{}}{}\n", usage, column, row.help);
        } else {
            help += fmt::format("{}\n{:<{}}{}\n", usage, "", column, row.help);
        }
    }
    return help;
}

std::vector<Candidate> allPresets() {
    return parseCandidates("all");
}

bool raisesReference(const OptionRow& flag, const SceneRequest& request) {
    const Settings reference = referenceSettings(request.settings, request.reference.kind);
    return flag.raisesReference && flag.get(reference) > flag.get({});
}

void checkTechniques(const SceneRequest& request, std::span<const Candidate> techniques) {
    for (const Candidate& technique : techniques) {
        within(technique.name, [&] { validate(technique.preset, technique.applyTo(request.settings)); });
        warnOfIdleOverrides(technique, request.settings);
    }
    for (const OptionRow* flag : request.givenFlags) warnOfIdleFlag(*flag, techniques, request.settings);
}

}  // namespace raygauge::cli
