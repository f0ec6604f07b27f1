#include <fmt/core.h>

#include "measure/lights/light_model.hpp"
#include "measure/studies/experiment.hpp"
#include "measure/words.hpp"

namespace raygauge {
namespace {

constexpr std::array curves{FalloffCurve::Gltf, FalloffCurve::Plateau, FalloffCurve::PlateauSmooth};
constexpr double shortest = 0.4;

Falloff withCurve(Falloff falloff, FalloffCurve curve) {
    falloff.curve = curve;
    return falloff;
}

void addFalloffTrials(Experiment& experiment) {
    const Workload& workload = experiment.workload();
    const Scene& scene = workload.scene.scene();
    const LightModel model(scene, {&workload.shot, 1}, workload.settings,
                           workload.exposure.value_or(workload.scene.exposure()));
    const std::vector shares =
        experiment.options().quick ? std::vector{1.0, 0.7, shortest} : std::vector{1.0, 0.85, 0.7, 0.55, shortest};
    for (const FalloffCurve curve : curves) {
        for (const double share : shares) {
            experiment.add(word(curve), share, {Method::Full, experiment.backend()}, workload,
                           model.shortened(withCurve(scene.falloff, curve), static_cast<float>(share)));
        }
    }
}

Plot curvePlot(const Falloff& falloff) {
    Plot plot{
        "curves", "The curves, for a range of 5 m", {"Distance, m"}, {"Attenuation, up to 1.2"}, PlotStyle::Lines};
    const Light light{.range = 5.0F};
    for (const FalloffCurve curve : curves) {
        Series series{.name = word(curve), .color = static_cast<uint32_t>(curve)};
        for (int step = 1; step <= 220; ++step) {
            const float distance = static_cast<float>(step) / 40;
            const float value = attenuation(withCurve(falloff, curve), light, distance);
            if (value <= 1.2F) series.points.push_back({distance, value});
        }
        plot.series.push_back(std::move(series));
    }
    return plot;
}

std::vector<Finding> findings(const Experiment& experiment) {
    const char* cutsRays = "Shortening each light's range cuts shadow rays.";
    const char* staysBright = "The plateau falloff keeps a small range bright.";
    const Measurement* whole = experiment.at("gltf", 1.0);
    const Measurement* standard = experiment.at("gltf", shortest);
    const Measurement* plateau = experiment.at("plateau", shortest);
    const std::optional<double> standardKept = experiment.brightness("gltf", shortest);
    const std::optional<double> plateauKept = experiment.brightness("plateau", shortest);
    if (whole == nullptr || standard == nullptr || plateau == nullptr || !standardKept || !plateauKept ||
        whole->rays.shadow == standard->rays.shadow) {
        return {experiment.unmeasured(cutsRays), experiment.unmeasured(staysBright)};
    }

    const double rays = static_cast<double>(standard->rays.shadow) / static_cast<double>(whole->rays.shadow);
    const double gain = *plateauKept / *standardKept;
    const Ratio brighter{gain, gain * 0.99, gain * 1.01};  // nobody sees one percent
    return {{cutsRays,
             fmt::format("At {:.0f}% of the range, {:.0f}% of the shadow rays and {:.0f}% of the {} remain.",
                         100 * shortest, 100 * rays, 100 * experiment.timeRatio(*standard, *whole).value,
                         experiment.timeName()),
             rays < 1 ? Verdict::Agrees : Verdict::Disagrees},
            {staysBright,
             fmt::format("There the picture keeps {:.0f}% of its brightness under the plateau and {:.0f}% under glTF's "
                         "falloff, at errors of {:.3f} and {:.3f}.",
                         100 * *plateauKept, 100 * *standardKept, flipOf(*plateau), flipOf(*standard)),
             mostlyAbove({&brighter, 1}, 1)}};
}

}  // namespace

void studyFalloff(Experiment& experiment) {
    experiment.study.title = "Time against error as the lights' ranges shrink, by falloff";
    experiment.nameFactors("falloff", "range");
    addFalloffTrials(experiment);
    experiment.runWithImages();

    experiment.study.findings = findings(experiment);
    experiment.study.remarks.emplace_back(
        "Range is a share of each light's own. The curves differ in unit, so in every trial each light gets the "
        "intensity that comes closest to the scene as authored, which is also the reference for the error.");
    experiment.study.plots.push_back(curvePlot(experiment.workload().scene.scene().falloff));
    experiment.plot({"error", "Error against time", experiment.timeAxis(), {"Mean FLIP"}},
                    [&](double /*level*/, const Measurement& each) {
                        const Timing& time = experiment.timeOf(each);
                        return PlotPoint{time.median, flipOf(each), time.confidence};
                    });
    experiment.plot({"rays", "Shadow rays against range", {"Share of the range"}, {"Shadow rays a frame"}},
                    shadowRayPoint);
}

}  // namespace raygauge
