#include "raygauge/soak.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "measure/heat.hpp"
#include "measure/reference.hpp"
#include "timing/playback.hpp"

namespace raygauge {
namespace {

Timing condensed(const std::vector<double>& samples) {
    Timing timing = summarize({&samples, 1});
    timing.samples = std::vector<double>();
    return timing;
}

SoakLoop runLoop(const Bench& bench, Renderer& renderer, Pose& pose, const Shot& shot, double seconds,
                 std::span<const SensorReader> sensors) {
    const SustainedLoad load = bench.station ? bench.station->sustain(renderer, pose, shot, seconds)
                                             : sustain(bench, renderer, pose, shot, seconds, sensors);
    return {load.frameMs.size(),     load.seconds,
            condensed(load.frameMs), condensed(load.gpuMs),
            load.readings,           bench.readThermal ? std::optional(bench.readThermal()) : std::nullopt};
}

}  // namespace

std::optional<double> Soak::stability() const {
    if (loops.size() < 2) return std::nullopt;
    const auto [worst, best] = std::ranges::minmax_element(loops, {}, &SoakLoop::fps);
    return worst->fps() / best->fps();
}

Soak soak(const Bench& bench, const Workload& workload, const SoakOptions& options,
          const std::function<void(const Soak&)>& afterLoop) {
    if (options.loops == 0 || !(options.loopSeconds > 0)) throw InputError("a soak needs a loop, and time for it");
    const Candidate candidate = options.candidate.value_or(candidateOf(options.technique));
    validate(candidate);
    Soak result{.run = describeRun(bench, workload),
                .technique = candidate.preset,
                .plannedLoops = options.loops,
                .label = candidate.name.empty() ? candidate.spelling() : candidate.name};
    result.run.settings.push_back({"loop_seconds", options.loopSeconds});
    const std::vector<SensorReader> readers = bench.station ? std::vector<SensorReader>() : findSensors(options.sysfs);
    std::ranges::transform(readers, std::back_inserter(result.sensors), &SensorReader::sensor);
    if (bench.station) result.sensors = bench.station->findSensors();

    bench.progress(fmt::format("Setting up {}", result.label));
    const Settings settings = candidate.applyTo(workload.settings);
    const auto renderer = bench.createRenderer(candidate.preset, workload.scene, settings);
    result.settings = settingsInEffect(candidate.preset, settings, renderer->info());
    if (const auto warning = otherDeviceWarning(bench.device, result.label, renderer->info())) {
        bench.warn(*warning);
        result.run.warnings.push_back(*warning);
    }
    Pose pose(workload.scene.scene(), workload.shot.time);
    renderer->submit(pose, workload.shot.viewIn(pose), {});  // draws every map, which no later frame has to
    renderer->finish();
    if (bench.coolDown) bench.coolDown();  // once, since what heat does from then on is the result

    while (result.loops.size() < options.loops) {
        const std::string last =
            result.loops.empty() ? "" : fmt::format(", after {:.2f} fps", result.loops.back().fps());
        bench.progress(fmt::format("Loop {} of {}{}", result.loops.size() + 1, options.loops, last));
        SoakLoop loop;
        try {
            loop = runLoop(bench, *renderer, pose, workload.shot, options.loopSeconds, readers);
        } catch (const DeviceError& error) {
            if (!bench.interrupted()) {
                result.run.interrupted = true;
                result.run.warnings.push_back(fmt::format("Loop {} failed: {}", result.loops.size() + 1, error.what()));
                if (!result.loops.empty()) afterLoop(result);  // so that what was saved says why it ends
                throw;
            }
        }
        result.run.interrupted = bench.interrupted();
        if (result.run.interrupted) break;
        if (loop.thermal) addThermalWarnings(bench, result.run, {&*loop.thermal, 1});
        result.loops.push_back(std::move(loop));
        afterLoop(result);
    }
    return result;
}

}  // namespace raygauge
