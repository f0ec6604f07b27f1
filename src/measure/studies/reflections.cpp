// Ranks the five kinds of reflection on a flat mirror, a curved one and a glossy floor.
#include <fmt/core.h>

#include <algorithm>

#include "base/angles.hpp"
#include "measure/studies/experiment.hpp"
#include "measure/words.hpp"
#include "scene/assemble.hpp"
#include "scene/shapes.hpp"

namespace raygauge {
namespace {

enum class Surface : uint8_t { Flat, Curved, Glossy };

constexpr std::array<std::string_view, 3> surfaceNames{"flat", "curved", "glossy"};
constexpr float glossyRoughness = 0.3F;

Material paint(const glm::vec3& color) {
    return {.baseColor = {color, 1.0F}, .metallic = 0.0F, .specular = 0.0F};
}

// Coloured pillars and lintels all around, so that much of what is reflected lies off screen.
void addRing(Scene& scene) {
    constexpr int pillars = 12;
    for (int index = 0; index < pillars; ++index) {
        const float angle = 2 * pi * (static_cast<float>(index) + 0.5F) / pillars;
        const glm::vec3 foot = 4.5F * glm::vec3(std::sin(angle), 0.0F, std::cos(angle));
        const glm::vec3 color = 0.45F + 0.4F * glm::cos(3 * angle + glm::vec3(0.0F, 2.1F, 4.2F));
        addObject(scene, shapes::box(foot - glm::vec3(0.3F, 0.0F, 0.3F), foot + glm::vec3(0.3F, 4.0F, 0.3F)),
                  paint(color));
        addObject(scene,
                  shapes::box(0.6F * foot + glm::vec3(-0.5F, 3.0F, -0.5F), 0.6F * foot + glm::vec3(0.5F, 3.3F, 0.5F)),
                  paint(1.0F - color));
    }
}

// Lights have no size and the sky is not occluded, so the soft reference differs from the sharp one in gloss alone.
Scene sceneOf(Surface surface) {
    Scene scene{.name = "three reflectors", .sky = UniformSky{{0.25F, 0.3F, 0.4F}}};
    scene.softness = {0.0F, 0.0F, 0.0F};
    const Material metal{.baseColor = {0.9F, 0.9F, 0.9F, 1.0F},
                         .metallic = 1.0F,
                         .roughness = surface == Surface::Glossy ? glossyRoughness : 0.0F};
    addObject(scene, shapes::quad({0, 0, 0}, {6, 0, 0}, {0, 0, -6}),
              surface == Surface::Curved ? paint(glm::vec3(0.5F)) : metal);
    if (surface == Surface::Curved) {
        addObject(scene, shapes::sphere(1.0F, 64), metal, {.transform = {{0.0, 1.0, 0.5}}});
    } else {
        addObject(scene, shapes::box({-0.9F, 0.0F, -0.6F}, {-0.1F, 0.8F, 0.2F}), paint({0.8F, 0.3F, 0.1F}));
    }
    addRing(scene);
    addLight(scene, {.intensity = 12.0F}, {.transform = {{0.8, 2.6, 1.5}}});
    return scene;
}

Workload workloadOf(Surface surface, const Workload& given) {
    Workload workload{PreparedScene(sceneOf(surface)), given.settings, {lookAt({0.0, 1.5, 3.8}, {0.0, 0.5, 0.0})}};
    workload.reference = given.reference;
    workload.reference.kind = ReferenceKind::Soft;
    if (surface == Surface::Glossy) {  // a mirror has no noise, and a denoiser would only add its time and its rounding
        workload.settings.glossyRoughness = glossyRoughness;
        workload.settings.denoise = Denoise::Spatial;
    }
    return workload;
}

std::optional<double> errorOf(const Experiment& experiment, Reflections kind, Surface surface) {
    const Measurement* found = experiment.at(word(kind), std::string(surfaceNames.at(static_cast<size_t>(surface))));
    return found != nullptr && found->error ? std::optional(found->error->mean) : std::nullopt;
}

Finding ranksAbove(const Experiment& experiment, std::string published, Surface surface, Reflections better,
                   Reflections worse) {
    const std::optional<double> low = errorOf(experiment, better, surface);
    const std::optional<double> high = errorOf(experiment, worse, surface);
    if (!low || !high) return experiment.unmeasured(std::move(published));
    return {std::move(published),
            fmt::format("On the {} surface, {} has an error of {:.4f} and {} of {:.4f}.",
                        surfaceNames.at(static_cast<size_t>(surface)), word(better), *low, word(worse), *high),
            *low < *high ? Verdict::Agrees : Verdict::Disagrees};
}

std::string rankingOn(const Experiment& experiment, std::string_view surface) {
    std::vector<std::pair<double, std::string>> ranked;
    for (const std::string_view kind : wordsOf<Reflections>) {
        const Measurement* found = experiment.at(std::string(kind), std::string(surface));
        if (found == nullptr || !found->error) continue;
        ranked.emplace_back(found->error->mean, fmt::format("{} ({:.4f} in {} ms)", kind, found->error->mean,
                                                            formatMs(experiment.timeOf(*found).median)));
    }
    std::ranges::sort(ranked);
    std::vector<std::string> entries;
    std::ranges::transform(ranked, std::back_inserter(entries), &std::pair<double, std::string>::second);
    return fmt::format("On the {} surface, from the least error: {}.", surface,
                       entries.empty() ? "none was measured" : listInWords(entries));
}

}  // namespace

void studyReflections(Experiment& experiment) {
    Study& study = experiment.study;
    study.title = "Five kinds of reflection on three kinds of surface";
    study.source =
        "Akenine-Möller, Haines, Hoffman and others, \"Real-Time Rendering\", 4th edition, 2018, section 11.6.";
    experiment.nameFactors("reflections", "surface");
    for (const Surface surface : {Surface::Flat, Surface::Curved, Surface::Glossy}) {
        Workload workload = workloadOf(surface, experiment.workload());
        if (surface == Surface::Flat) experiment.describe(workload);
        for (size_t kind = 0; kind < wordsOf<Reflections>.size(); ++kind) {
            workload.settings.choices.reflections = static_cast<Reflections>(kind);
            experiment.add(std::string(wordsOf<Reflections>.at(kind)),
                           std::string(surfaceNames.at(static_cast<size_t>(surface))),
                           {Method::Hybrid, experiment.backend()}, workload);
        }
    }
    experiment.runWithReferencePerLevel();

    using enum Reflections;
    study.findings = {
        ranksAbove(experiment, "A flat mirror is better served by drawing the scene again than by a cube map.",
                   Surface::Flat, Planar, Probes),
        ranksAbove(experiment, "Screen-space reflections miss what the picture does not show.", Surface::Flat, Planar,
                   Screen),
        ranksAbove(experiment, "A cube map at a curved object shows its surroundings, which the sky alone does not.",
                   Surface::Curved, Probes, SkyOnly),
        ranksAbove(experiment, "A prefiltered cube map can stand in for a glossy reflection.", Surface::Glossy, Probes,
                   SkyOnly)};
    for (const std::string_view surface : surfaceNames) study.remarks.push_back(rankingOn(experiment, surface));
    study.remarks.emplace_back(
        "The scenes are the study's own. Nothing in them moves, so no probe is redrawn in a timed frame.");
    experiment.plot({"error", "Error", experiment.levelAxis("Surface"), {"Mean FLIP error"}, PlotStyle::Markers},
                    errorPoint);
    experiment.plotTime(fmt::format("Median {}", experiment.timeName()), experiment.levelAxis("Surface"),
                        PlotStyle::Markers);
}

}  // namespace raygauge
