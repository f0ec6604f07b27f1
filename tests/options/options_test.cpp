#include <gmock/gmock.h>

#include <set>

#include "raygauge/candidate.hpp"

namespace raygauge {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Every word of a row, or both ends of its range, and its lack of a value if it may have none.
std::vector<Value> valuesOf(const OptionRow& option) {
    std::vector<Value> values;
    if (const auto* words = std::get_if<WordValues>(&option.values)) {
        for (const std::string_view word : words->words) values.emplace_back(std::string(word));
    } else if (const auto* counts = std::get_if<CountValues>(&option.values)) {
        values = {int64_t{counts->least}, int64_t{counts->most}};
    } else {
        values = {std::get<NumberValues>(option.values).least, std::get<NumberValues>(option.values).most};
    }
    if (!option.unsetWord.empty()) values.emplace_back();
    return values;
}

std::vector<std::string> namesOf(const std::vector<Candidate>& candidates) {
    std::vector<std::string> names;
    std::ranges::transform(candidates, std::back_inserter(names), &Candidate::name);
    return names;
}

std::string refusalOf(std::string_view list) {
    try {
        return "accepted " + parseCandidates(list).front().name;
    } catch (const InputError& error) {
        return error.what();
    }
}

TEST(OptionTable, EveryValueSurvivesTypingAndChangesItsOwnFieldAlone) {
    for (const std::span<const OptionRow> options : {flagOptions(), overrideOptions()}) {
        std::set<std::string> keys;
        for (const OptionRow& option : options) {
            EXPECT_TRUE(keys.insert(option.key()).second) << option.name;
            for (const Value& value : valuesOf(option)) {
                Settings settings;
                option.set(settings, option.parse(option.format(value)));
                for (const OptionRow& other : options) {
                    EXPECT_EQ(other.get(settings), &other == &option ? value : other.get({})) << option.name;
                }
            }
        }
    }
}

TEST(OptionTable, RefusesValuesOutOfRangeByName) {
    EXPECT_THAT([] { validate(Settings{.bounces = 65}); },
                ThrowsMessage<InputError>(HasSubstr("bounces: '65' is not a whole number from 0 to 64")));
    EXPECT_THAT([] { validate(Settings{.mirrorRoughness = NAN}); },
                ThrowsMessage<InputError>(HasSubstr("mirror-roughness")));
    EXPECT_THAT([] { validate(Settings{.probes = 64, .probeSize = 4096}); },
                ThrowsMessage<InputError>(HasSubstr("lower probes or probe-size")));
}

TEST(OptionTable, StoredFieldsGiveTheSettingsBack) {
    const Candidate candidate = parseCandidate("hybrid-query+shadows=maps+light-budget=3+mirror-roughness=0.3");
    std::vector<Field> fields = settingsInEffect(candidate.preset, candidate.applyTo({}));
    EXPECT_THAT(fields, testing::IsSupersetOf({Field{"first_hit", "deferred"}, Field{"shadows", "maps"},
                                               Field{"light_budget", int64_t{3}}, Field{"mirror_roughness", 0.3}}));
    EXPECT_EQ(settingsInEffect(candidate.preset, settingsFromFields(overrideOptions(), fields)), fields);

    fields = {{"sparkle", true}, {"shadows", "voxels"}, {"bounces", 2.0}};
    EXPECT_EQ(settingsFromFields(overrideOptions(), fields), Settings{.bounces = 2});
}

TEST(OptionTable, NoRenderingOptionDegradesTheReference) {
    const Settings usual = referenceSettings({});
    for (const OptionRow& option : overrideOptions()) {
        for (const Value& value : valuesOf(option)) {
            Settings settings;
            option.set(settings, value);
            Settings expected = usual;
            if (option.name == "bounces" && value == Value(int64_t{maxBounces})) expected.bounces = maxBounces;
            if (option.name == "mirror-roughness" && value == Value(1.0)) expected.mirrorRoughness = 1;
            EXPECT_EQ(referenceSettings(settings), expected) << option.name << "=" << text(value);
        }
    }
    EXPECT_EQ(referenceSettings({.samples = 9}).samples, 9);
}

TEST(Spelling, KeepsTheNameAsGivenAndSpellsInOneOrder) {
    const Candidate candidate = parseCandidate(" hybrid-query+Shadow_Memory=32 + range-scale=1e+2+shadows=MAPS");
    EXPECT_EQ(candidate.name, "hybrid-query+Shadow_Memory=32 + range-scale=1e+2+shadows=MAPS");
    EXPECT_EQ(candidate.spelling(), "hybrid-query+shadows=maps+range-scale=100+shadow-memory=32");
    EXPECT_EQ(
        candidate.applyTo({.bounces = 1, .shadowMemoryMiB = 8}),
        (Settings{.bounces = 1, .shadowMemoryMiB = 32, .choices = {.shadows = Shadows::Maps}, .rangeScale = 100}));
}

TEST(Spelling, ErrorsNameThePlaceAndTheValidValues) {
    EXPECT_THAT(refusalOf("hybrid-query+bounces=2+shadows=soft"),
                HasSubstr("at '+shadows=soft': 'soft' is not one of rays, maps, off"));
    EXPECT_THAT(refusalOf("hybrid+bounce=2"), AllOf(HasSubstr("at '+bounce=2'"), HasSubstr("bounces")));
    EXPECT_THAT(refusalOf("full-query+samples=2"), HasSubstr("'samples' is not a rendering option"));
    EXPECT_THAT(refusalOf("full-query+bounces"), HasSubstr("+OPTION=VALUE"));
    EXPECT_THAT(refusalOf("full-query+"), HasSubstr("+OPTION=VALUE"));
    EXPECT_THAT(refusalOf("full-query+bounces=1+bounces=2"), HasSubstr("bounces is given twice"));
    EXPECT_THAT(refusalOf("best+bounces=1"), HasSubstr("no technique 'best'; choose from full-pipeline"));
    EXPECT_THAT(refusalOf(" , "), HasSubstr("at least one"));
}

TEST(Spelling, WhatCannotBeDrawnIsRefusedWithTheNearestThatCan) {
    EXPECT_THAT(refusalOf("hybrid-pipeline+first-hit=forward"), HasSubstr("try hybrid-query+first-hit=forward,"));
    EXPECT_THAT(refusalOf("cubemap-opengl+shadows=off"), HasSubstr("try cubemap-vulkan+shadows=off"));
    EXPECT_THAT(refusalOf("cubemap-opengl+film=rgba16f"), HasSubstr("try cubemap-vulkan+film=rgba16f"));

    const std::string refusal = refusalOf("cubemap-vulkan+shadows=rays+bounces=2");
    const size_t start = refusal.find("try ") + 4;
    const Candidate nearest = parseCandidate(refusal.substr(start, refusal.find(',', start) - start));
    EXPECT_EQ(choicesOf(nearest.preset, nearest.applyTo({})),
              (Choices{FirstHit::Forward, Shadows::Rays, Reflections::Probes}));
    EXPECT_EQ(nearest.applyTo({}).bounces, 2);
}

TEST(Spelling, AGroupStandsForThoseOfItsPresetsThatCanBeDrawn) {
    std::vector<std::string> warnings;
    const auto warn = [&](std::string_view warning) { warnings.emplace_back(warning); };
    EXPECT_THAT(namesOf(parseCandidates("hybrid+first-hit=forward", {}, warn)),
                ElementsAre("hybrid-query+first-hit=forward", "hybrid-compute+first-hit=forward"));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("leaving out hybrid-pipeline+first-hit=forward")));
    EXPECT_THAT(refusalOf("pipeline+first-hit=forward"), HasSubstr("cannot trace from a forward pass"));
    EXPECT_EQ(parseCandidates("all,full").size(), allTechniques.size());
}

TEST(Spelling, WhatCannotWorkOnTheScreenIsRefusedWithASpellingThatCan) {
    for (const auto& [spelling, nearest] :
         {std::pair{"cubemap-vulkan+reflections=screen", "cubemap-vulkan+first-hit=deferred+reflections=screen"},
          {"hybrid-query+first-hit=forward+denoise=spatial", "hybrid-query+denoise=spatial"},
          {"hybrid-query+stage=fragment+ray-rate=half", "hybrid-query+stage=compute+ray-rate=half"},
          {"hybrid-query+gbuffer=packed+occlusion=rays+denoise=temporal",
           "hybrid-query+occlusion=rays+denoise=temporal"},
          {"cubemap-opengl+render-scale=0.5", "cubemap-vulkan+render-scale=0.5"}}) {
        EXPECT_THAT(refusalOf(spelling), testing::EndsWith(std::string("try ") + nearest));
        EXPECT_NO_THROW(std::ignore = parseCandidate(nearest));
    }
    EXPECT_THAT(refusalOf("cubemap-vulkan+occlusion=rays"), HasSubstr("traces no rays"));
}

TEST(Spelling, AFlagPassesByThePresetsThatCannotHaveIt) {
    const Settings all{.lodError = 1,
                       .shadowSamples = 1,
                       .occlusion = Occlusion::Rays,
                       .rayRate = RayRate::Half,
                       .denoise = Denoise::Temporal};
    for (const Technique preset : allTechniques) {
        EXPECT_NO_THROW(validate(preset, all)) << name(preset);
        EXPECT_EQ(overrideOption("denoise").affects(preset, all), preset.method != Method::CubeMap) << name(preset);
    }
    EXPECT_FALSE(
        overrideOption("denoise").affects(allTechniques[0], {.denoise = Denoise::Spatial}));  // nothing is noisy
}

TEST(Spelling, ATechniqueNamedTwiceIsListedOnce) {
    EXPECT_THAT(namesOf(parseCandidates("full-query+bounces=2+shadows=off,full-query+shadows=off+bounces=2.0")),
                ElementsAre("full-query+bounces=2+shadows=off"));
    const std::array twins{Candidate{"low", allTechniques[0]}, Candidate{"low", allTechniques[1]}};
    EXPECT_THROW(std::ignore = withoutRepeats(twins), InputError);
}

TEST(Spelling, ANamedTechniqueTakesFurtherOverrides) {
    Candidate low = parseCandidate("hybrid-query+bounces=1+shadows=maps");
    low.name = "low";
    EXPECT_EQ(parseCandidate("low+bounces=2", {&low, 1}).spelling(), "hybrid-query+shadows=maps+bounces=2");
    EXPECT_THAT([&] { std::ignore = parseCandidate("high", {&low, 1}); },
                ThrowsMessage<InputError>(HasSubstr(", low")));
    for (const char* name : {"", " low", "a+b", "a,b", "Full", "query", "all", "hybrid-query"}) {
        EXPECT_THROW(validateCandidateName(name), InputError) << name;
    }
    EXPECT_NO_THROW(validateCandidateName("Phone / 60 fps"));
}

}  // namespace
}  // namespace raygauge
