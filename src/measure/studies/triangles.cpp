#include <fmt/core.h>

#include "measure/studies/experiment.hpp"
#include "measure/subdivide.hpp"

namespace raygauge {
namespace {

constexpr std::array forms{GBuffer::Visibility, GBuffer::Packed};

std::string hybridName(GBuffer form) {
    return "hybrid " + word(form);
}

void addTriangleTrials(Experiment& experiment) {
    const Backend backend = experiment.backend();
    const uint64_t most = experiment.skipsHeavyTrials() ? 2'000'000 : 10'000'000;
    const int levels = experiment.options().quick ? 3 : 4;
    Workload workload = experiment.workload();
    for (int level = 1;; ++level) {
        const uint64_t triangles = triangleCount(workload.scene.scene());
        const Value count = static_cast<int64_t>(triangles);
        experiment.add("full", count, {Method::Full, backend}, workload);
        for (const GBuffer form : forms) {
            workload.settings.gbuffer = form;
            experiment.add(hybridName(form), count, {Method::Hybrid, backend}, workload);
        }
        if (level == levels || triangles * 4 > most) return;

        Scene finer = workload.scene.scene();
        subdivide(finer);
        workload = experiment.withScene(std::move(finer));
    }
}

Finding hybridWins(const Experiment& experiment, std::span<const Ratio> ratios) {
    const char* published = "Hybrid rendering generally beats full ray tracing.";
    if (ratios.empty()) return experiment.unmeasured(published);
    return {published,
            fmt::format("With its better G-buffer, hybrid takes {} the {} of full.", timesInWords(ratios),
                        experiment.timeName()),
            mostlyBelow(ratios, 1)};
}

Finding leadShrinks(const Experiment& experiment, std::span<const Ratio> ratios) {
    const char* published = "Hybrid loses ground as the triangles grow in number.";
    if (ratios.size() < 2) return experiment.unmeasured(published);
    const Ratio& few = ratios.front();
    const Ratio& many = ratios.back();
    const Ratio growth{many.value / few.value, many.low / few.high, many.high / few.low};
    return {published,
            fmt::format("Hybrid's time over full's goes from {:.2f} with the fewest triangles to {:.2f} with the most.",
                        few.value, many.value),
            mostlyAbove({&growth, 1}, 1)};
}

}  // namespace

void studyTriangles(Experiment& experiment) {
    experiment.study.title = "Hybrid against full ray tracing, as one scene is subdivided";
    experiment.nameFactors("method", "triangles");
    addTriangleTrials(experiment);
    experiment.run();

    const std::vector<Ratio> ratios =
        experiment.bestRatios(std::array{hybridName(forms[0]), hybridName(forms[1])}, "full");
    experiment.study.findings = {hybridWins(experiment, ratios), leadShrinks(experiment, ratios)};
    if (const auto packed = experiment.ratios(hybridName(GBuffer::Packed), hybridName(GBuffer::Visibility));
        !packed.empty()) {
        experiment.study.remarks.push_back(
            fmt::format("The packed G-buffer takes {} the visibility buffer's time.", timesInWords(packed)));
    }
    experiment.plotTime("Time against triangles", {"Triangles", true});
}

}  // namespace raygauge
