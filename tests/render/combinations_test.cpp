// Every two values of different options meet in some technique here, and each technique is held to a closed form.
#include <set>

#include "tests/panel_world/panel_world.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

using Pair = std::pair<std::string, std::string>;

/// The tracer and the overrides of every technique that can be drawn, less the overrides that would not reach it.
std::set<std::string> allSpellings() {
    std::vector<Candidate> candidates;
    for (const Backend tracer : {Backend::Pipeline, Backend::Query, Backend::Compute})
        candidates.push_back(candidateOf({Method::Hybrid, tracer}));
    for (const char* name : {"first-hit", "shadows", "reflections", "stage", "gbuffer", "film"}) {
        const OptionRow& option = overrideOption(name);
        for (Candidate candidate : std::exchange(candidates, {})) {
            const bool reaches = option.reaches(candidate.preset, choicesOf(candidate.preset, candidate.applyTo({})));
            for (const std::string_view word : std::get<WordValues>(option.values).words) {
                if (reaches) candidate.set(name, std::string(word));
                candidates.push_back(candidate);
            }
        }
    }
    std::set<std::string> spellings;
    for (const Candidate& candidate : candidates) {
        try {
            validate(candidate);
            spellings.insert(candidate.spelling());
        } catch (const InputError&) {
            continue;  // tests/options has what is refused
        }
    }
    return spellings;
}

std::set<Pair> pairsIn(const std::string& spelling) {
    const Candidate candidate = parseCandidate(spelling);
    // Without rays the frame has other passes, so that counts as a tracer of its own.
    const bool traces = choicesOf(candidate.preset, candidate.applyTo({})).tracesRays();
    std::vector<std::string> parts{traces ? name(candidate.preset) : "no rays"};
    for (const auto& [option, value] : candidate.overrides) parts.push_back(option + text(value));
    std::set<Pair> pairs;
    for (size_t first = 0; first < parts.size(); ++first) {
        for (size_t second = first + 1; second < parts.size(); ++second) pairs.emplace(parts[first], parts[second]);
    }
    return pairs;
}

/// Greedily takes the technique that adds the most pairs. With --all, it takes every technique.
std::vector<std::string> pairwiseSpellings() {
    const std::set<std::string> all = allSpellings();
    if (runsAllTests()) return {all.begin(), all.end()};
    std::map<std::string, std::set<Pair>> uncovered;
    for (const std::string& spelling : all) uncovered[spelling] = pairsIn(spelling);
    // No pair calls for these, in which depth outlives a subpass that does not draw it.
    const std::string blendsAfterTile = "hybrid-compute+shadows=off+reflections=sky+stage=fragment";
    std::vector<std::string> chosen{blendsAfterTile, blendsAfterTile + "+gbuffer=packed"};
    for (;;) {
        const auto [best, pairs] =
            *std::ranges::max_element(uncovered, {}, [](const auto& entry) { return entry.second.size(); });
        if (pairs.empty()) return chosen;
        chosen.push_back(best);
        for (auto& entry : uncovered) {
            for (const Pair& pair : pairs) entry.second.erase(pair);
        }
    }
}

PanelWorld worldOfEverything(const Choices& choices) {
    PanelWorld world = cutOutOverFloor();
    world.panels.push_back(
        {.centre = {2.4, 1.1, -1.2}, .albedo = {0.9, 0.1, 0.1}, .doubleSided = true, .opacity = 0.5});
    world.shadows = choices.shadows != Shadows::Off;
    world.mirrorsShowScene = choices.reflections != Reflections::SkyOnly;
    return world;
}

using Combination = SpelledTest;

TEST_P(Combination, DrawsItsPictureWithTheRaysAndMapsThatItChose) {
    const Choices choices = this->choices();
    const PanelWorld world = worldOfEverything(choices);
    const Rig rig = rigFor(world.scene());
    EXPECT_TRUE(shows(rig.render(mirroredFloorView()), mirroredFloorView(), world,
                      toleranceOf(candidate.preset, candidate.applyTo({}))));

    const RayCounts rays = rig.drawFrame(mirroredFloorView(), {.countRays = true}).rays;
    EXPECT_EQ(rays.primary > 0, choices.firstHit == FirstHit::Rays);
    EXPECT_EQ(rays.shadow > 0, choices.shadows == Shadows::Rays);
    // A ray goes on through the blended panel, unless a forward pass blends it.
    const bool tracesThrough = choices.tracesRays() && choices.firstHit != FirstHit::Forward;
    EXPECT_EQ(rays.secondary > 0, choices.reflections == Reflections::Rays || tracesThrough);

    const RendererInfo info = rig.renderer->info();
    const bool probes = choices.usesProbes();
    EXPECT_EQ(info.cubeMaps, probes ? 1 : 0);
    EXPECT_EQ(info.shadowMaps.has_value(), choices.shadows == Shadows::Maps || (probes && world.shadows));
}

FOR_SPELLINGS(Combination, pairwiseSpellings());

}  // namespace
}  // namespace raygauge::test
