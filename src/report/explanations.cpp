#include "report/explanations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "measure/words.hpp"
#include "report/page.hpp"
#include "report/settings_table.hpp"
#include "report/tables.hpp"

namespace raygauge {
namespace {

std::string inWords(FirstHit firstHit) {
    switch (firstHit) {
        case FirstHit::Rays: return "Traces a ray from the camera for each pixel";
        case FirstHit::Deferred: return "Rasterizes the scene and shades each pixel afterwards";
        case FirstHit::Forward: return "Shades each triangle as it is rasterized";
    }
    return {};
}

std::string inWords(Shadows shadows) {
    switch (shadows) {
        case Shadows::Rays: return "traces rays to the lights for shadows";
        case Shadows::Maps: return "looks shadows up in depth pictures drawn from each light";
        case Shadows::Off: return "casts no shadows";
    }
    return {};
}

std::string inWords(Reflections reflections) {
    switch (reflections) {
        case Reflections::Rays: return "follows rays through mirrors and glass";
        case Reflections::Probes: return "fills mirrors and glass from cube maps of their surroundings";
        case Reflections::SkyOnly: return "shows only the sky in mirrors and glass";
        case Reflections::Planar: return "draws the scene again for each flat mirror, with cube maps for the rest";
        case Reflections::Screen: return "looks for reflections in the picture itself, and else in cube maps";
    }
    return {};
}

/// A sentence for each of the finer options that is on, with a space before it.
std::string effectsInWords(Technique preset, const Settings& settings) {
    std::string words;
    const auto say = [&](std::string_view option, bool on, std::string_view sentence) {
        if (on && overrideOption(option).affects(preset, settings)) words += fmt::format(" {}", sentence);
    };
    say("shadow-filter", settings.shadowFilter == ShadowFilter::Pcss,
        "Its shadows soften with their distance from what casts them.");
    say("shadow-samples", settings.shadowSamples > 0, "Its shadow rays spread over each light, for soft edges.");
    say("glossy-roughness", settings.glossyRoughness > 0, "Rough surfaces reflect the scene too, blurred.");
    say("occlusion", settings.occlusion == Occlusion::Screen, "Nearby things in the picture hide the sky.");
    say("occlusion", settings.occlusion == Occlusion::Rays, "A ray finds what hides the sky.");
    say("ray-rate", settings.rayRate != RayRate::Full, "Only some pixels trace, and the rest are filled in.");
    say("denoise", settings.denoise == Denoise::Spatial, "Noise is filtered among neighbouring pixels.");
    say("denoise", settings.denoise == Denoise::Temporal, "Noise is filtered over earlier frames.");
    say("precision", settings.precision == Precision::Half, "Lights are summed from a surface of 16-bit values.");
    say("render-scale", settings.renderScale < 1, "It draws a smaller picture, and scales that up.");
    return words;
}

std::string_view inWords(Backend backend, const Choices& choices) {
    if (backend == Backend::OpenGl) return "It runs on OpenGL.";
    if (!choices.tracesRays()) return "It needs no ray tracing.";
    if (backend == Backend::Pipeline) return "Its rays use the driver's ray tracing pipeline.";
    return backend == Backend::Query ? "Its rays use the driver's ray queries."
                                     : "Its rays are traced by ordinary shader code, so any GPU runs it.";
}

std::string sentenceOn(Technique preset, const Result& result) {
    const Settings settings = settingsFromFields(overrideOptions(), result.settings);
    const Choices choices = choicesOf(preset, settings);
    const Reflections reflections = settings.bounces == 0 ? Reflections::SkyOnly : choices.reflections;
    return fmt::format("{}, {}, and {}.{} {}", inWords(choices.firstHit), inWords(choices.shadows),
                       inWords(reflections), effectsInWords(preset, settings), inWords(preset.backend, choices));
}

std::string_view referenceInWords(const Run& run) {
    if (run.reference && run.reference->kind == ReferenceKind::Soft) {
        return "The reference is the soft one: lights have a size, rough surfaces reflect the scene, and nearby things "
               "hide the sky. No technique draws that within a frame's time.";
    }
    return "The reference is the sharp one: exact ray tracing, with hard shadows and an unoccluded sky.";
}

/// One figure for each heat map, since techniques that draw the effect alike share it.
std::string heatMapsOf(Effect effect, const Report& report, const PictureUrls& urls) {
    std::vector<std::string> shown;
    std::string figures;
    for (const Result& result : report.results) {
        const EffectError* error = errorOf(result, effect);
        if (error == nullptr || error->flip == 0 || !urls.contains(error->heatMap)) continue;
        if (std::ranges::count(shown, error->heatMap) > 0) continue;
        shown.push_back(error->heatMap);
        std::vector<std::string> sharers;
        for (const Result& other : report.results) {
            const EffectError* theirs = errorOf(other, effect);
            if (theirs != nullptr && theirs->heatMap == error->heatMap) sharers.push_back(wrappable(other.label));
        }
        const bool all = sharers.size() > 1 && sharers.size() == report.results.size();
        figures += fmt::format(
            "<figure><button><img class='source' loading='lazy' alt='{0} heat map of {1}' src='{2}'></button>"
            "<figcaption><b>{1} {3}</b><br>{4}</figcaption></figure>\n",
            escaped(result.label), word(effect), escaped(urls.at(error->heatMap)),
            escaped(flipCell(error->flip, error->noiseFlip).shown), all ? "every technique" : listInWords(sharers));
    }
    return figures;
}

}  // namespace

std::string yardstickSection(const Report& report, const PictureUrls& urls) {
    std::string figures;
    for (const YardstickMark& mark : report.yardstick) {
        if (!urls.contains(mark.image)) continue;
        figures += fmt::format(
            "<figure><img loading='lazy' alt='An error of {0}' src='{1}'><figcaption><b>{0}</b> is {2:.{3}f}% less "
            "light"
            "</figcaption></figure>\n",
            mark.flip, escaped(urls.at(mark.image)), 100 * mark.darkening, mark.darkening < 0.1 ? 1 : 0);
    }
    if (figures.empty()) return {};
    return section(
        "What an error looks like",
        fmt::format(
            "FLIP says how different a picture looks from the reference when one flips between them, from 0 "
            "to 1. {} Below, the second and fourth quarters of it are darkened by as much as gives each error. A "
            "real error of that mean lies in a few places, where it is far plainer.",
            referenceInWords(report.run)),
        "<div class='gallery yardstick'>\n" + figures + "</div>\n");
}

std::string effectSection(const Report& report, const PictureUrls& urls) {
    const std::optional<Table> table = effectTable(report);
    if (!table) return {};
    std::string figures;
    for (const Effect effect : allEffects) figures += heatMapsOf(effect, report, urls);
    return section(
        "Error by cause",
        "Each figure is the error of a picture that draws only that effect the technique's way. Occlusion is the "
        "sky's light that nearby things should hide. The three overlap, so they do not add up to the whole.",
        table->toHtml() + "<div class='gallery'>\n" + figures + "</div>\n");
}

std::string historySection(const Report& report, const PictureUrls& urls) {
    const std::optional<Table> table = historyTable(report);
    if (!table) return {};
    std::string figures;
    for (const Result& result : report.results) {
        if (!urls.contains(result.clip)) continue;
        figures += fmt::format(
            "<figure><img class='clip' loading='lazy' style='aspect-ratio:{1}/{2};--frames:{3}' alt='The arrival of "
            "{0}' src='{4}'><figcaption>{5}</figcaption></figure>\n",
            escaped(result.label), escaped(text(report.run.setting("width"))),
            escaped(text(report.run.setting("height"))), clipFrames, escaped(urls.at(result.clip)),
            wrappable(result.label));
    }
    return section(
        "In motion",
        "These techniques build on earlier frames, so their error is taken as a moving camera arrives at the view. "
        "Still is the error half a second later, and flicker is that between two frames in a row. The clips show "
        "the arrival at a quarter of its speed.",
        table->toHtml() + "<div class='gallery clips'>\n" + figures + "</div>\n");
}

std::string techniqueSection(const Report& report) {
    std::string items;
    for (const Result& result : report.results) {
        if (const std::optional<Technique> preset = presetOf(result))
            items +=
                fmt::format("<li><b>{}</b>: {}</li>\n", wrappable(result.label), escaped(sentenceOn(*preset, result)));
    }
    if (items.empty()) return {};
    return section("What each technique does", "Settings, below, has the rest of their options.",
                   "<ul>\n" + items + "</ul>\n");
}

}  // namespace raygauge
