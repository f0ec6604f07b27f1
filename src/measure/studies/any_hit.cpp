#include <fmt/core.h>

#include "measure/studies/experiment.hpp"

namespace raygauge {
namespace {

/// The paper's figures were not to be had, so "much dearer" and "free" get these meanings.
constexpr double muchDearer = 1.10;
constexpr double asGoodAsFree = 1.05;

Finding anyHitIsDear(const Experiment& experiment) {
    const char* published = "An any-hit shader makes traversal much dearer (taken as 10% of the frame or more).";
    const Measurement* exact = experiment.at("exact", "full");
    const Measurement* off = experiment.at("off", "full");
    if (exact == nullptr || off == nullptr) return experiment.unmeasured(published);
    const Ratio cost = experiment.timeRatio(*exact, *off);
    return {published,
            fmt::format("Full ray tracing with exact alpha tests takes {:.2f} times as long as with none.", cost.value),
            mostlyAbove({&cost, 1}, muchDearer)};
}

Finding discardIsFree(const Experiment& experiment) {
    const char* published =
        "Hybrid gets part of its effect free (taken as within 5%), by discarding in the raster pass.";
    const Measurement* primary = experiment.at("primary", "hybrid");
    const Measurement* off = experiment.at("off", "hybrid");
    if (primary == nullptr || off == nullptr || !primary->error || !off->error) return experiment.unmeasured(published);
    if (primary->error->mean >= off->error->mean) return {published, "Not measured: no cut-out is in direct view."};
    const Ratio cost = experiment.timeRatio(*primary, *off);
    return {published,
            fmt::format("The discard takes {:.2f} times as long as no test, and moves the error from {:.4f} to {:.4f}.",
                        cost.value, off->error->mean, primary->error->mean),
            mostlyBelow({&cost, 1}, asGoodAsFree)};
}

/// With no cut-out in view, the times say nothing about any-hit.
bool cutOutsMatter(const Experiment& experiment) {
    const Measurement* exact = experiment.at("exact", "full");
    const Measurement* off = experiment.at("off", "full");
    if (exact == nullptr || off == nullptr || !exact->error || !off->error) return true;
    return off->error->mean > exact->error->mean;
}

}  // namespace

void studyAnyHit(Experiment& experiment) {
    experiment.study.title = "What alpha tests cost, and what leaving them out does to the picture";
    experiment.nameFactors("alpha_test", "method");
    for (const Method method : {Method::Full, Method::Hybrid}) {
        for (const AlphaTest mode : {AlphaTest::Exact, AlphaTest::Primary, AlphaTest::Off}) {
            Workload workload = experiment.workload();
            workload.settings.alphaTest = mode;
            experiment.add(word(mode), std::string(name(method)), {method, experiment.backend()}, workload);
        }
    }
    experiment.runWithImages();

    experiment.study.findings = {anyHitIsDear(experiment), discardIsFree(experiment)};
    if (!cutOutsMatter(experiment)) {
        for (Finding& finding : experiment.study.findings) {
            finding = {finding.published, "Not measured: no cut-out affects this view."};
        }
    }
    const Axis methods = experiment.levelAxis("Method");
    experiment.plotTime("Time by alpha test", methods, PlotStyle::Markers);
    experiment.plot({"error", "Error by alpha test", methods, {"Mean FLIP"}, PlotStyle::Markers}, errorPoint);
}

}  // namespace raygauge
