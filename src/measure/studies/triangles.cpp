#include <fmt/core.h>

#include "measure/studies/experiment.hpp"
#include "measure/subdivide.hpp"

namespace raygauge {
namespace {

void addTrials(Experiment& experiment) {
    const Backend backend = experiment.backend();
    const uint64_t most = experiment.modest() ? 2'000'000 : 10'000'000;
    const int levels = experiment.options().quick ? 3 : 4;
    Workload workload = experiment.workload();
    for (int level = 1;; ++level) {
        const uint64_t triangles = triangleCount(workload.scene.scene());
        const Value count = static_cast<int64_t>(triangles);
        experiment.add("full", count, {Method::Full, backend}, workload);
        experiment.add("hybrid", count, {Method::Hybrid, backend}, workload);
        if (level == levels || triangles * 4 > most) return;

        Scene finer = workload.scene.scene();
        subdivide(finer);
        workload = experiment.withScene(std::move(finer));
    }
}

Finding hybridWins(const Experiment& experiment, std::span<const Ratio> ratios) {
    const char* published = "Hybrid rendering generally beats full ray tracing.";
    if (ratios.empty()) return experiment.unmeasured(published);
    return {published, fmt::format("Hybrid takes {} the GPU time of full.", timesInWords(ratios)),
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
    addTrials(experiment);
    experiment.run();

    const std::vector<Ratio> ratios = experiment.ratios("hybrid", "full");
    experiment.study.findings = {hybridWins(experiment, ratios), leadShrinks(experiment, ratios)};
    experiment.plot({"time", "Time against triangles", {"Triangles", true}, {"GPU time, ms"}}, gpuTimePoint);
}

}  // namespace raygauge
