#include "raygauge/fit_lights.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "measure/lights/light_model.hpp"
#include "measure/warm_up.hpp"
#include "raygauge/names.hpp"

namespace raygauge {
namespace {

/// The penalty on shadow rays runs over this many steps, from one that changes nothing to one that puts lights out.
constexpr int penaltySteps = 128;

double penaltyAt(int step) {
    return std::pow(10.0, std::lerp(-3.0, 1.0, static_cast<double>(step) / penaltySteps));
}

Settings halved(Settings settings) {
    if (std::min(settings.width, settings.height) >= 128) {
        settings.width /= 2;
        settings.height /= 2;
    }
    return settings;
}

/// One renderer, looking through each shot in turn.
class ShotRenderer {
public:
    ShotRenderer(const Bench& bench, PreparedScene scene, const Settings& settings)
        : scene_(std::move(scene)),
          renderer_(bench.createRenderer(referenceTechnique, scene_, exact(settings))),
          pose_(scene_.scene()) {}

    [[nodiscard]] Pose& pose() { return pose_; }
    [[nodiscard]] Image image() { return renderer_->image(); }

    FrameResult draw(const Shot& shot, const FrameOptions& options = {}) {
        pose_.setTime(shot.time);
        renderer_->submit(pose_, shot.viewIn(pose_), options);
        return renderer_->finish();
    }

private:
    PreparedScene scene_;
    std::unique_ptr<Renderer> renderer_;
    Pose pose_;
};

/// The model proposes a lighting for each penalty. Small renders find the highest penalty that keeps the limit, and
/// full-size renders of the scene as it will be saved have the last word.
class Fitter {
public:
    Fitter(const Bench& bench, const Scene& scene, const FitOptions& options)
        : bench_(&bench),
          scene_(&scene),
          options_(&options),
          prepared_(scene),
          exposure_(options.exposure.value_or(prepared_.exposure())),
          model_(prepared_.scene(), options.shots, options.settings, exposure_),
          draft_(bench, prepared_, halved(options.settings)) {}

    [[nodiscard]] float exposure() const { return exposure_; }

    FittedLighting measureAuthored() {
        for (const Shot& shot : options_->shots) {
            draft_.draw(shot);
            draftReferences_.emplace_back(draft_.image(), exposure_);
        }
        return measureInFull(prepared_);
    }

    FittedLighting fit(FalloffCurve curve) {
        draftErrors_.clear();
        double draftLimit = options_->maxFlip;
        for (int ceiling = penaltySteps;;) {
            const int step = highestStepWithin(curve, draftLimit, ceiling);
            Lighting lighting = model_.fit(curve, penaltyAt(step));
            Scene fitted = *scene_;
            fitted.lights = std::move(lighting.lights);
            fitted.falloff = lighting.falloff;

            bench_->progress(fmt::format("Checking the {} fit at full size", word(curve)));
            FittedLighting result = measureInFull(PreparedScene(std::move(fitted)));
            if (result.withinLimit || step == 0 || bench_->interrupted()) {
                if (curve != FalloffCurve::Gltf) result.flipAsGltf = draftError({result.lighting.lights, Falloff{}});
                return result;
            }
            draftLimit = draftError(curve, step) * options_->maxFlip / result.flip;
            ceiling = step;
        }
    }

private:
    double draftError(FalloffCurve curve, int step) {
        const auto [entry, isNew] = draftErrors_.try_emplace(step, 0.0);
        if (!isNew) return entry->second;
        bench_->progress(fmt::format("Fitting the {} falloff: try {}", word(curve), draftErrors_.size()));
        return entry->second = draftError(model_.fit(curve, penaltyAt(step)));
    }

    double draftError(const Lighting& lighting) {
        lighting.applyTo(draft_.pose());
        double error = 0.0;
        for (size_t shot = 0; shot < options_->shots.size(); ++shot) {
            draft_.draw(options_->shots[shot]);
            error += draftReferences_[shot].grade(draft_.image()).error.mean / shotCount();
        }
        return error;
    }

    int highestStepWithin(FalloffCurve curve, double limit, int ceiling) {
        // Always the same halves, so that a second search finds most of its tries already made.
        int within = 0;
        for (int stride = penaltySteps / 2; stride > 0 && !bench_->interrupted(); stride /= 2) {
            if (within + stride < ceiling && draftError(curve, within + stride) <= limit) within += stride;
        }
        return within;
    }

    /// Each view's first picture becomes its reference.
    double errorOf(const Image& image, size_t view) {
        if (view < references_.size()) return references_[view].grade(image).error.mean;
        references_.emplace_back(image, exposure_);
        return 0.0;
    }

    FittedLighting measureInFull(const PreparedScene& scene) {
        FittedLighting result{.lighting = {scene.scene().lights, scene.scene().falloff}};
        ShotRenderer renderer(*bench_, scene, options_->settings);
        for (size_t index = 0; index < options_->shots.size(); ++index) {
            const Shot& shot = options_->shots[index];
            result.shadowRays += renderer.draw(shot, {.countRays = true}).rays.shadow;
            result.gpuMs += warmMedian(*bench_, [&] { return renderer.draw(shot).gpuMs; }) / shotCount();
            const Image image = renderer.image();
            result.flip += errorOf(image, index) / shotCount();
            if (index == 0) result.picture = toneMap(image, exposure_);
        }
        const std::vector<Shot>& others = options_->otherShots;
        for (size_t index = 0; index < others.size(); ++index) {
            renderer.draw(others[index]);
            const double error = errorOf(renderer.image(), options_->shots.size() + index);
            result.otherFlip = std::max(result.otherFlip.value_or(0), error);
        }
        result.shadowRays /= options_->shots.size();
        result.withinLimit = result.flip <= options_->maxFlip;
        return result;
    }

    [[nodiscard]] double shotCount() const { return static_cast<double>(options_->shots.size()); }

    const Bench* bench_;
    const Scene* scene_;
    const FitOptions* options_;
    PreparedScene prepared_;
    float exposure_;
    LightModel model_;
    ShotRenderer draft_;
    std::vector<ImageGrader> draftReferences_;
    std::vector<ImageGrader> references_;
    std::map<int, double> draftErrors_;
};

}  // namespace

const FittedLighting* LightFit::best() const {
    const FittedLighting* fewest = nullptr;
    for (const FittedLighting& fit : fits) {
        if (fit.withinLimit && (fewest == nullptr || fit.shadowRays < fewest->shadowRays)) fewest = &fit;
    }
    return fewest;
}

LightFit fitLights(const Bench& bench, const Scene& scene, const FitOptions& options) {
    if (std::ranges::all_of(scene.lights, [](const Light& light) { return light.type == LightType::Directional; })) {
        throw InputError(fmt::format("{} has no point or spot light to fit", scene.name));
    }
    if (options.shots.empty()) throw InputError("there is no view to fit the lights to");
    if (std::isnan(options.maxFlip) || options.maxFlip <= 0 || options.maxFlip >= 1) {
        throw InputError(fmt::format("the FLIP limit is {}, but must lie between 0 and 1", options.maxFlip));
    }

    bench.progress("Rendering the scene as authored");
    Fitter fitter(bench, scene, options);
    LightFit result{bench.device, fitter.exposure(), options.maxFlip, fitter.measureAuthored()};
    for (const FalloffCurve curve : options.curves) {
        if (!bench.interrupted()) result.fits.push_back(fitter.fit(curve));
    }
    return result;
}

}  // namespace raygauge
