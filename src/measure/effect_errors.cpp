#include "measure/effect_errors.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "measure/arrival.hpp"
#include "measure/picture_names.hpp"
#include "options/signals.hpp"
#include "raygauge/names.hpp"

namespace raygauge {
namespace {

/// Leaves out the options that make no difference, so that techniques which draw the effect alike get equal settings.
Settings isolated(Effect effect, const Result& result, Settings settings) {
    const Settings own = settingsFromFields(overrideOptions(), result.settings);
    const Technique preset = parseTechnique(result.spelling.substr(0, result.spelling.find('+')));
    const auto adopt = [&](const OptionRow& option, Settings& target) {
        if (option.affects(preset, own) && option.affects(referenceTechnique, target))
            option.set(target, option.get(own));
    };
    for (const OptionRow& option : overrideOptions()) {  // the choices come first
        if (option.effect == effect) adopt(option, settings);
    }
    Settings filtered = settings;
    filtered.filteredEffect = effect;
    for (const OptionRow& option : overrideOptions()) {
        if (option.filtersEffects) adopt(option, filtered);
    }
    return signalsOf(choicesOf(referenceTechnique, filtered), filtered).split != 0 ? filtered : settings;
}

/// Grades the ways to draw one effect, each once.
class EffectGrader {
public:
    EffectGrader(const Bench& bench, const Workload& workload, const Reference& whole, Effect effect,
                 Comparison& comparison)
        : bench_(bench),
          workload_(workload),
          comparison_(comparison),
          effect_(effect),
          exact_(referenceSettings(workload.settings, workload.reference.kind)),
          grader_(&whole.grader) {
        exact_.choices = {FirstHit::Rays, Shadows::Rays, Reflections::Rays};  // as a result's settings spell them out
        if (whole.info.kind == ReferenceKind::Sharp) return;
        const ReferencePicture picture = referencePicture(bench, workload, effect);
        if (picture.warning && !whole.warning)
            bench.warn(comparison.report.run.warnings.emplace_back(*picture.warning));
        grader_ = &softGrader_.emplace(picture.image, exposureOf(workload));
        noiseFlip_ = picture.info.noiseFlip;
    }

    /// The heat map gets this name, unless an earlier technique has drawn it.
    EffectError grade(const Result& result, const std::string& heatMapName) {
        const Settings settings = isolated(effect_, result, exact_);
        const auto known = std::ranges::find(graded_, settings, &Graded::settings);
        if (known != graded_.end()) return known->error;

        const ErrorMap errors = errorsOf(settings, result.label);
        comparison_.pictures[heatMapName] = heatMap(errors);
        return graded_.emplace_back(Graded{settings, {effect_, mean(errors), noiseFlip_, heatMapName}}).error;
    }

private:
    struct Graded {
        Settings settings;
        EffectError error;
    };

    [[nodiscard]] ErrorMap errorsOf(const Settings& settings, std::string_view label) const {
        if (!softGrader_ && settings == exact_) return {settings.width, settings.height};
        bench_.progress(fmt::format("Grading the {} of {}", word(effect_), label));
        Pose pose(workload_.scene.scene());
        const auto renderer = bench_.createRenderer(referenceTechnique, workload_.scene, settings);
        return grader_->grade(gradedPicture(*renderer, workload_.shot, pose)).errors;
    }

    const Bench& bench_;
    const Workload& workload_;
    Comparison& comparison_;
    Effect effect_;
    Settings exact_;
    std::optional<ImageGrader> softGrader_;
    const ImageGrader* grader_;
    double noiseFlip_ = 0.0;
    std::vector<Graded> graded_;
};

}  // namespace

void addEffectErrors(const Bench& bench, const Workload& workload, const Reference& reference,
                     std::span<const size_t> indices, Comparison& comparison) {
    std::vector<Result>& results = comparison.report.results;
    for (const Effect effect : allEffects) {
        if (bench.interrupted()) return;
        try {
            EffectGrader grader(bench, workload, reference, effect, comparison);
            for (size_t index = 0; index < results.size() && !bench.interrupted(); ++index) {
                Result& result = results[index];
                const PictureNames names = pictureNamesOf(result.label, indices[index]);
                result.effectErrors.push_back(grader.grade(result, names.heatMapOf(effect)));
            }
        } catch (const DeviceError& error) {  // the times are worth more than this
            bench.warn(comparison.report.run.warnings.emplace_back(
                fmt::format("the error of {} is not known for every technique: {}", word(effect), error.what())));
        }
    }
}

}  // namespace raygauge
