#include "measure/reference.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace raygauge {

Settings exact(Settings settings) {
    return referenceSettings(settings);
}

Reference drawReference(const Bench& bench, const Workload& workload) {
    bench.progress("Rendering the reference");
    const Settings settings = referenceSettings(workload.settings);
    const Pose pose(workload.scene.scene(), workload.shot.time);
    const auto renderer = bench.createRenderer(referenceTechnique, workload.scene, settings);
    const float exposure = workload.exposure.value_or(workload.scene.exposure());
    return {ImageGrader(renderer->render(pose, workload.shot.viewIn(pose)), exposure),
            settingsInEffect(referenceTechnique, settings, renderer->info())};
}

ImageGrader renderReference(const Bench& bench, const Workload& workload) {
    return drawReference(bench, workload).grader;
}

bool isReference(const Reference& reference, Technique preset, std::span<const Field> settings) {
    const Settings own = settingsFromFields(overrideOptions(), settings);
    const Settings exact = settingsFromFields(overrideOptions(), reference.settings);
    return preset.backend == referenceTechnique.backend &&
           std::ranges::all_of(overrideOptions(), [&](const OptionRow& option) {
               return !option.reaches(preset, choicesOf(preset, own)) || option.get(own) == option.get(exact) ||
                      option.get(own) == Value();
           });
}

std::vector<std::string> overridesAboveReference(const Candidate& candidate, const Settings& settings) {
    std::vector<std::string> warnings;
    for (const auto& [name, value] : candidate.overrides) {
        const OptionRow& option = overrideOption(name);
        const Value exact = option.get(referenceSettings(settings));
        if (!option.raisesReference || value <= exact || !candidate.isReachedBy(option, settings)) continue;
        warnings.push_back(
            fmt::format("{0} has {1} {2}, but the reference only {3}, so what it gains counts as error; --{1} {2} "
                        "raises the reference",
                        candidate.name, name, option.format(value), option.format(exact)));
    }
    return warnings;
}

std::vector<Field> settingsInEffect(Technique preset, const Settings& requested, const RendererInfo& used) {
    return settingsInEffect(preset, used.settings.value_or(requested));
}

}  // namespace raygauge
