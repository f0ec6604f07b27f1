#include "measure/tune/tune_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "measure/words.hpp"
#include "raygauge/names.hpp"

namespace raygauge {
namespace {

std::string timeOf(const Result& result) {
    return formatMs(result.frameMs.p95OrMax()) + " ms";
}

/// The settings in which `to` differs from `from`, as overrides.
std::string changesInWords(const Result& from, const Result& to) {
    const Candidate target = parseCandidate(to.spelling);
    const Candidate source = parseCandidate(from.spelling);
    const Settings before = settingsFromFields(overrideOptions(), from.settings);
    const Settings after = settingsFromFields(overrideOptions(), to.settings);
    std::vector<std::string> changes;
    for (const OptionRow& option : overrideOptions()) {
        if (option.get(before) != option.get(after) && target.isReachedBy(option, {}))
            changes.push_back(fmt::format("{}={}", option.name, option.format(option.get(after))));
    }
    if (target.preset.backend != source.preset.backend && target.preset.method != Method::CubeMap)
        changes.push_back(fmt::format("the {} tracer", name(target.preset.backend)));
    return listInWords(changes);
}

std::string nothingFits(const Tuning& tuning) {
    const Result& fastest = fastestResult(tuning);
    if (!tuning.front.empty())
        return fmt::format("The fastest technique found is {}, at {}.", fastest.label, timeOf(fastest));
    return fmt::format("No technique fits in {} MiB. The smallest found is {}, at {:.0f} MiB and {}.",
                       tuning.budgetBytes.value_or(0) >> 20U, fastest.label,
                       std::ceil(static_cast<double>(fastest.renderer.gpuBytes) / (1U << 20U)), timeOf(fastest));
}

}  // namespace

std::string choicesInWords(const Result& result) {
    const Candidate candidate = parseCandidate(result.spelling);
    const Settings settings = candidate.applyTo({});
    const Choices choices = choicesOf(candidate.preset, settings);
    const auto inWords = [](const std::string& way, std::string_view effect) {
        if (way == "rays") return fmt::format("ray-traced {}s", effect);
        if (way == "off") return fmt::format("no {}s", effect);
        if (way == "maps" || way == "probes") return fmt::format("{} {}", effect, way);
        if (way == "screen") return fmt::format("screen-space {}s", effect);
        return way == "sky" ? fmt::format("{}s of the sky alone", effect) : fmt::format("{} {}s", way, effect);
    };
    const std::string ways =
        inWords(word(choices.shadows), "shadow") + " and " + inWords(word(choices.reflections), "reflection");
    std::vector<std::string> effects;
    if (settings.shadowSamples > 0 || settings.shadowFilter == ShadowFilter::Pcss) effects.emplace_back("penumbrae");
    if (settings.glossyRoughness > 0) effects.emplace_back("gloss");
    if (choices.occlusion != Occlusion::Off) effects.emplace_back("occlusion");
    return effects.empty() ? ways : fmt::format("{}, with {}", ways, listInWords(effects));
}

std::string nextStepInWords(const Tuning& tuning, const Tier& tier) {
    if (!tier.result) return nothingFits(tuning);
    if (!tier.next) return "More time would buy nothing: the search found no better picture.";
    const Result& now = tuning.results()[*tier.result];
    if (flipOf(now) < referenceNoise(tuning.comparison.report.run))
        return "More time would buy nothing that can be measured: its error is below the reference's noise.";
    const Result& next = tuning.results()[*tier.next];
    const bool withinOne = next.frameMs.p95OrMax() <= tier.budgetMs + 1;
    return fmt::format(
        "{} {:.2g}% less error, for {} in all, with {}.",
        withinOne ? "One more millisecond would buy" : "One more millisecond would buy nothing. The next step is",
        std::min(100 * (1 - flipOf(next) / flipOf(now)), 99.0), timeOf(next), changesInWords(now, next));
}

std::string tierName(const Tier& tier) {
    return fmt::format("{}ms", tier.budgetMs);
}

const Result& fastestResult(const Tuning& tuning) {
    return tuning.results().at(tuning.front.empty() ? 0 : tuning.front.front());
}

std::string answer(const Tuning& tuning) {
    if (tuning.results().empty()) return "No technique was measured.";
    // Neighbouring tiers that come to the same words share a clause.
    std::vector<std::string> clauses;
    std::vector<std::string> budgets;
    std::vector<std::string> missed;
    const auto wordsFor = [&](const Tier& tier) { return choicesInWords(tuning.results()[tier.result.value()]); };
    for (auto tier = tuning.tiers.begin(); tier != tuning.tiers.end(); ++tier) {
        (tier->result ? budgets : missed).push_back(fmt::format("{:g}", tier->budgetMs));
        if (!tier->result || (tier + 1 != tuning.tiers.end() && wordsFor(tier[1]) == wordsFor(*tier))) continue;
        clauses.push_back(fmt::format(fmt::runtime(clauses.empty() ? "For {} ms, use {}" : "for {} ms, {}"),
                                      listInWords(std::exchange(budgets, {})), wordsFor(*tier)));
    }
    std::string words;
    for (const std::string& clause : clauses) words += clause + (&clause == &clauses.back() ? ". " : "; ");
    if (!missed.empty() && !tuning.front.empty()) words += fmt::format("Nothing fits {} ms. ", listInWords(missed));
    if (!missed.empty()) words += nothingFits(tuning) + " ";
    words += fmt::format("The search tried {} technique{} in {:.0f} s.", tuning.tried.size(),
                         tuning.tried.size() == 1 ? "" : "s", tuning.seconds);
    const Run& run = tuning.comparison.report.run;
    if (!run.lightEdits.empty()) words += " " + editedLightsCaveat(run);
    if (run.device.software) words += fmt::format(" {}", softwareCaveat);
    return words;
}

}  // namespace raygauge
