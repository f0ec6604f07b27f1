#include "raygauge/soak.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <numeric>
#include <thread>
#include <utility>

#include "measure/reference.hpp"
#include "measure/sensors.hpp"

namespace raygauge {
namespace {

constexpr double secondsPerOrbit = 10.0;

/// Reads the sensors once a second on a thread of its own, since a read can take longer than a frame.
class SensorLog {
public:
    explicit SensorLog(std::span<const SensorReader> readers)
        : readings_(readers.size()), thread_([this, readers](const std::stop_token& stop) { sample(readers, stop); }) {}

    std::vector<std::optional<double>> finish() {
        thread_.request_stop();
        thread_.join();
        std::vector<std::optional<double>> means(readings_.size());
        for (size_t reader = 0; reader < means.size(); ++reader) {
            const std::vector<double>& values = readings_[reader];
            if (!values.empty()) means[reader] = std::reduce(values.begin(), values.end()) / std::ssize(values);
        }
        return means;
    }

private:
    void sample(std::span<const SensorReader> readers, const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        for (bool last = false; !last;) {
            std::condition_variable_any().wait_for(lock, stop, std::chrono::seconds(1), [] { return false; });
            last = stop.stop_requested();
            for (size_t reader = 0; reader < readers.size(); ++reader) {
                if (const auto value = readers[reader].read()) readings_[reader].push_back(*value);
            }
        }
    }

    std::vector<std::vector<double>> readings_;
    std::jthread thread_;
};

Timing condensed(const std::vector<double>& samples) {
    Timing timing = summarize({&samples, 1});
    timing.samples = std::vector<double>();
    return timing;
}

SoakLoop runLoop(const Bench& bench, Renderer& renderer, Pose& pose, const Shot& shot, double loopSeconds) {
    const double start = bench.clockMs();
    const auto elapsed = [&] { return (bench.clockMs() - start) / 1000; };
    const auto submit = [&] {
        const double seconds = elapsed();
        pose.setTime(shot.time + seconds);
        renderer.submit(pose, shot.viewIn(pose, seconds / secondsPerOrbit), {});
    };

    std::vector<double> frameMs;
    std::vector<double> gpuMs;
    double seconds = 0.0;
    submit();
    for (bool more = true; more;) {
        more = elapsed() < loopSeconds && !bench.interrupted();
        if (more) submit();
        gpuMs.push_back(renderer.finish().gpuMs);
        const double previous = std::exchange(seconds, elapsed());
        frameMs.push_back((seconds - previous) * 1000);
    }
    return {frameMs.size(), seconds, condensed(frameMs), condensed(gpuMs)};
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
    const std::vector<SensorReader> readers = findSensors(options.sysfs);
    std::ranges::transform(readers, std::back_inserter(result.sensors), &SensorReader::sensor);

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

    while (result.loops.size() < options.loops) {
        const std::string last =
            result.loops.empty() ? "" : fmt::format(", after {:.2f} fps", result.loops.back().fps());
        bench.progress(fmt::format("Loop {} of {}{}", result.loops.size() + 1, options.loops, last));
        SensorLog log(readers);
        SoakLoop loop = runLoop(bench, *renderer, pose, workload.shot, options.loopSeconds);
        loop.readings = log.finish();
        result.run.interrupted = bench.interrupted();
        if (result.run.interrupted) break;
        result.loops.push_back(std::move(loop));
        afterLoop(result);
    }
    return result;
}

}  // namespace raygauge
