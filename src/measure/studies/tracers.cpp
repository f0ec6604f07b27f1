#include <fmt/core.h>

#include "measure/studies/experiment.hpp"

namespace raygauge {
namespace {

constexpr std::array methods{Method::Full, Method::Hybrid};
constexpr std::array stages{Stage::Compute, Stage::Fragment};

std::string tracerName(Backend backend, Stage stage) {
    return fmt::format("{} ({} shader)", name(backend), word(stage));
}

void addTracerTrials(Experiment& experiment) {
    for (const Method method : methods) {
        const Value level = std::string(name(method));
        Workload workload = experiment.workload();
        experiment.add("pipeline", level, {method, Backend::Pipeline}, workload);
        for (const Backend backend : {Backend::Query, Backend::Compute}) {
            for (const Stage stage : stages) {
                workload.settings.stage = stage;
                experiment.add(tracerName(backend, stage), level, {method, backend}, workload);
            }
        }
    }
}

/// For each method, the backend in whichever stage suits it, over the pipeline.
std::vector<Ratio> bestOverPipeline(const Experiment& experiment, Backend backend) {
    return experiment.bestRatios(std::array{tracerName(backend, stages[0]), tracerName(backend, stages[1])},
                                 "pipeline");
}

Finding queryWins(const Experiment& experiment) {
    const char* published = "Ray query generally beats the ray tracing pipeline.";
    const std::vector<Ratio> ratios = bestOverPipeline(experiment, Backend::Query);
    if (ratios.empty()) return experiment.unmeasured(published);
    return {published,
            fmt::format("In its better shader stage, query takes {} the pipeline's {}.", timesInWords(ratios),
                        experiment.timeName()),
            mostlyBelow(ratios, 1)};
}

void addRemarks(Experiment& experiment) {
    const auto remark = [&](const std::string& subject, std::span<const Ratio> ratios, std::string_view other) {
        if (ratios.empty()) return;
        experiment.study.remarks.push_back(fmt::format("{} takes {} {}.", subject, timesInWords(ratios), other));
    };
    remark("In its better stage, the compute backend", bestOverPipeline(experiment, Backend::Compute),
           "the pipeline's time");
    remark("With both in a compute shader, query",
           experiment.ratios(tracerName(Backend::Query, Stage::Compute), tracerName(Backend::Compute, Stage::Compute)),
           "the compute backend's time");
    for (const Backend backend : {Backend::Query, Backend::Compute}) {
        remark(fmt::format("In a fragment shader, the {} backend", name(backend)),
               experiment.ratios(tracerName(backend, Stage::Fragment), tracerName(backend, Stage::Compute)),
               "its time in a compute shader");
    }
}

}  // namespace

void studyTracers(Experiment& experiment) {
    experiment.study.title = "Ray query, the ray tracing pipeline and a BVH in ordinary shaders";
    experiment.nameFactors("tracer", "method");
    addTracerTrials(experiment);
    experiment.run();

    experiment.study.findings = {queryWins(experiment)};
    addRemarks(experiment);
    experiment.plotTime("Time by tracer and shader stage", experiment.levelAxis("Method"), PlotStyle::Markers);
}

}  // namespace raygauge
