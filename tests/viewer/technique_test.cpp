// Choosing each side's technique: by a control, by a key, or by its spelling.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "viewer/model.hpp"
#include "viewer/technique_edits.hpp"

namespace raygauge::viewer {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string edited(std::string_view spelling, std::string_view name, std::string_view value,
                   const Settings& flags = {}) {
    const OptionRow& option = overrideOption(name);
    return withOption(parseCandidate(spelling), flags, option, option.parse(value)).spelling();
}

TEST(TechniqueEdits, AnOverrideIsKeptOnlyWhileItChangesSomething) {
    EXPECT_EQ(edited("hybrid-query+bounces=2", "shadows", "maps"), "hybrid-query+shadows=maps+bounces=2");
    EXPECT_EQ(edited("hybrid-query+shadows=maps", "shadows", "rays"), "hybrid-query");
    EXPECT_EQ(edited("hybrid-query+shadows=maps", "shadows", "preset"), "hybrid-query");
    EXPECT_EQ(edited("hybrid-query+bounces=1", "bounces", "2", {.bounces = 2}), "hybrid-query");
}

TEST(TechniqueEdits, AnOverrideUndoesAFlag) {
    EXPECT_EQ(edited("full-query", "light-budget", "none", {.lightBudget = 2}), "full-query+light-budget=none");
    EXPECT_EQ(edited("hybrid-query", "reflections", "rays", {.reflections = Reflections::Probes}),
              "hybrid-query+reflections=rays");
}

TEST(TechniqueEdits, TheFullSpellingHoldsTheFlagsThatReachTheTechnique) {
    const Settings flags{.bounces = 2, .probeSize = 16, .reflections = Reflections::Probes};
    const auto spelled = [&](std::string_view spelling) { return fullSpelling(parseCandidate(spelling), flags); };
    EXPECT_EQ(spelled("full-query"), "full-query+bounces=2");
    EXPECT_EQ(spelled("hybrid-query"), "hybrid-query+reflections=probes+bounces=2+probe-size=16");
    EXPECT_EQ(spelled("hybrid-query+bounces=4+reflections=rays"), "hybrid-query+reflections=rays+bounces=4");
}

TEST(TechniqueEdits, EveryOptionOffersValuesThatSurviveTheirSpelling) {
    const Candidate preset = parseCandidate("hybrid-compute");
    for (const OptionRow& option : overrideOptions()) {
        const std::vector<Value> values = suggestedValues(option);
        EXPECT_GE(values.size(), 2U) << option.name;
        EXPECT_THAT(values, testing::Contains(option.get({}))) << option.name;
        for (const Value& value : values) {
            if (std::holds_alternative<std::monostate>(value)) continue;
            const std::string spelling = fullSpelling(withOption(preset, {}, option, value), {});
            EXPECT_EQ(valueInEffect(parseCandidate(spelling), {}, option), value) << spelling;
        }
    }
}

/// A model that starts at full-compute, on a device without ray tracing extensions or OpenGL.
class Sides : public testing::Test {
protected:
    [[nodiscard]] std::vector<std::string> spellings() const {
        std::vector<std::string> spelled;
        std::ranges::transform(model.job.params.techniques, std::back_inserter(spelled), &Candidate::spelling);
        return spelled;
    }

    std::vector<std::string> warnings;
    LaunchOptions launch{.warn = [this](std::string_view text) { warnings.emplace_back(text); }};
    Model model{launch, Device({.disabled = {Backend::Pipeline, Backend::Query, Backend::OpenGl}})};
};

TEST_F(Sides, ARightSideSplitsTheViewAndComesBackAfterItWasHidden) {
    model.enterTechnique(rightSide, " hybrid-compute+shadows=off ");
    model.toggleSplit();
    EXPECT_THAT(spellings(), ElementsAre("full-compute"));
    model.toggleSplit();
    EXPECT_THAT(spellings(), ElementsAre("full-compute", "hybrid-compute+shadows=off"));
}

TEST_F(Sides, WhatCannotBeDrawnGivesTheLibrarysMessageAndChangesNothing) {
    model.enterTechnique(leftSide, "cubemap-vulkan");
    const Job before = model.job;
    model.setTechnique(leftSide, withOption(before.params.techniques[leftSide], {}, overrideOption("shadows"), "rays"));
    model.paste(rightSide, "cubemap-vulkan+probes=64+probe-size=4096");
    model.paste(rightSide, "full-compute+shadows=soft");
    model.paste(rightSide, "full-query");
    EXPECT_EQ(model.job, before);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("traces no rays; try hybrid-query+"), HasSubstr("past the limit"),
                                      HasSubstr("at '+shadows=soft'"), HasSubstr("disabled")));
    EXPECT_EQ(model.notices.back().text, warnings.back());
}

TEST_F(Sides, TheNextPresetKeepsTheOverridesAndPassesOverWhatCannotDrawThem) {
    model.enterTechnique(leftSide, "shadowmap-compute+shadows=rays");
    model.nextPreset(leftSide, false);
    EXPECT_THAT(spellings(), ElementsAre("full-compute+shadows=rays"));
    model.nextPreset(rightSide, false);
    EXPECT_THAT(spellings(), ElementsAre("full-compute+shadows=rays"));
}

TEST_F(Sides, ATechniqueWithoutRaysNeedsNoTracer) {
    model.enterTechnique(leftSide, "shadowmap-query+reflections=sky");
    EXPECT_THAT(spellings(), ElementsAre("shadowmap-query+reflections=sky"));
    EXPECT_THROW(model.enterTechnique(leftSide, "shadowmap-query"), UnsupportedError);
}

TEST_F(Sides, AConfigFilesNameStandsForItsSpelling) {
    launch.namedTechniques = {parseCandidate("hybrid-compute+bounces=1")};
    launch.namedTechniques.front().name = "low.v2";
    model.paste(leftSide, "low.v2");
    model.paste(rightSide, "low.v2+shadows=off");
    EXPECT_THAT(spellings(), ElementsAre("hybrid-compute+bounces=1", "hybrid-compute+shadows=off+bounces=1"));
}

TEST_F(Sides, PastedTextIsAPathOrATechnique) {
    model.paste(leftSide, "hybrid-compute+mirror-roughness=0.25\nanother line");
    EXPECT_THAT(spellings(), ElementsAre("hybrid-compute+mirror-roughness=0.25"));
    EXPECT_FALSE(model.fileWanted);
    for (const char* path : {"room.gltf", "/scenes/c++/a=b.glb", "a+b.glb", "builtin:hall"}) {
        model.paste(leftSide, path);
        EXPECT_EQ(model.fileWanted, path);
    }
    EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(Sides, ADebugViewFollowsTheChoicesAndNotThePreset) {
    model.enterTechnique(leftSide, "full-compute+shadows=maps");
    model.enterTechnique(rightSide, "shadowmap-compute+shadows=rays");
    model.job.params.settings.debugView = DebugView::ShadowRays;
    EXPECT_EQ(model.job.params.debugViewOf(leftSide), DebugView::None);
    EXPECT_EQ(model.job.params.debugViewOf(rightSide), DebugView::ShadowRays);
}

}  // namespace
}  // namespace raygauge::viewer
