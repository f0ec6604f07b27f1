#include "timing/playback.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <numeric>
#include <thread>
#include <utility>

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

}  // namespace

std::vector<TimedFrame> play(const Bench& bench, Renderer& renderer, Pose& pose, const Playback& playback) {
    const size_t padding = playback.overlapped ? 1 : 0;
    const size_t inFlight = playback.overlapped ? Renderer::framesInFlight : 1;
    size_t total = playback.cues.size();

    std::vector<TimedFrame> frames;
    std::deque<double> posingMs;
    double lastFinish = bench.clockMs();
    for (size_t submitted = 0, finished = 0; finished < total; ++finished) {
        for (; submitted < total && submitted - finished < inFlight; ++submitted) {
            const double start = bench.clockMs();
            pose.setTime(playback.cues[submitted].time);
            const View view = playback.shot.viewIn(pose, playback.cues[submitted].turns);
            posingMs.push_back(bench.clockMs() - start);
            renderer.submit(pose, view, {});
        }
        TimedFrame timed{renderer.finish()};
        const double now = bench.clockMs();
        timed.intervalMs = now - std::exchange(lastFinish, now);
        timed.frame.cpuMs += posingMs.front();
        posingMs.pop_front();
        if (finished >= padding && finished < total - padding) frames.push_back(std::move(timed));
        if (!frames.empty() && bench.interrupted()) total = submitted;
    }
    return frames;
}

SustainedLoad sustain(const Bench& bench, Renderer& renderer, Pose& pose, const Shot& shot, double seconds,
                      std::span<const SensorReader> sensors) {
    SensorLog log(sensors);
    const double start = bench.clockMs();
    const auto elapsed = [&] { return (bench.clockMs() - start) / 1000; };
    const auto submit = [&] {
        const double now = elapsed();
        pose.setTime(shot.time + now);
        renderer.submit(pose, shot.viewIn(pose, now / secondsPerOrbit), {});
    };

    SustainedLoad load;
    submit();
    for (bool more = true; more;) {
        more = elapsed() < seconds && !bench.interrupted();
        if (more) submit();
        load.gpuMs.push_back(renderer.finish().gpuMs);
        const double previous = std::exchange(load.seconds, elapsed());
        load.frameMs.push_back((load.seconds - previous) * 1000);
    }
    load.readings = log.finish();
    return load;
}

}  // namespace raygauge
