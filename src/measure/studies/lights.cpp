#include <fmt/core.h>

#include "measure/studies/experiment.hpp"
#include "raygauge/edit.hpp"

namespace raygauge {
namespace {

constexpr const char* unlimited = "no ranges";

/// Returns the largest number of lights that was also tried without ranges.
Value addLightTrials(Experiment& experiment) {
    const Technique technique{Method::Full, experiment.backend()};
    const std::vector counts =
        experiment.skipsHeavyTrials() ? std::vector{16U, 64U, 256U} : std::vector{16U, 64U, 256U, 1024U};
    // A ray to each of many lights from every pixel would take most of the study's time.
    const uint32_t mostUnlimited = experiment.skipsHeavyTrials() ? 16 : 64;
    Value compared;
    for (const uint32_t count : counts) {
        Scene scene = experiment.workload().scene.scene();
        for (Node& node : scene.nodes) node.light.reset();
        scene.lights.clear();
        scatterLights(scene, count);

        Lighting lighting{scene.lights, scene.falloff};
        for (Light& light : lighting.lights) light.range.reset();

        Workload workload = experiment.withScene(std::move(scene));
        for (const LightCulling culling : {LightCulling::None, LightCulling::Range, LightCulling::Grid}) {
            if (culling == LightCulling::None && count > 4 * mostUnlimited) continue;
            workload.settings.lightCulling = culling;
            experiment.add(word(culling), int64_t{count}, technique, workload);
        }
        if (count > mostUnlimited) continue;
        compared = int64_t{count};
        experiment.add(unlimited, compared, technique, workload, std::move(lighting));
    }
    return compared;
}

Finding rangesCutRays(const Experiment& experiment, const Value& count) {
    const char* published = "Limiting each light's range cuts shadow rays.";
    const Measurement* with = experiment.at("grid", count);
    const Measurement* without = experiment.at(unlimited, count);
    if (with == nullptr || without == nullptr || without->rays.shadow == 0) return experiment.unmeasured(published);
    const double share = static_cast<double>(with->rays.shadow) / static_cast<double>(without->rays.shadow);
    return {published,
            fmt::format("With {} lights, ranges leave {:.0f}% of the shadow rays and {:.0f}% of the {}.", text(count),
                        100 * share, 100 * experiment.timeRatio(*with, *without).value, experiment.timeName()),
            share < 1 ? Verdict::Agrees : Verdict::Disagrees};
}

}  // namespace

void studyLights(Experiment& experiment) {
    experiment.study.title = "Time and rays against the number of lights, by culling mode";
    experiment.nameFactors("culling", "lights");
    const Value compared = addLightTrials(experiment);
    experiment.run();

    experiment.study.findings = {rangesCutRays(experiment, compared)};
    experiment.study.remarks.emplace_back(
        "Scattered lights replace the scene's own. Their ranges shrink as their number grows.");
    for (const char* other : {"none", "range"}) {
        const std::vector<Ratio> ratios = experiment.ratios("grid", other);
        if (ratios.empty()) continue;
        experiment.study.remarks.push_back(
            fmt::format("The grid takes {} the time of --light-culling {}.", timesInWords(ratios), other));
    }
    experiment.plotTime("Time against lights", {"Lights", true});
    experiment.plot({"rays", "Shadow rays against lights", {"Lights", true}, {"Shadow rays a frame"}}, shadowRayPoint);
}

}  // namespace raygauge
