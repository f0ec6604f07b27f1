#pragma once

#include <span>
#include <vector>

#include "timing/sensors.hpp"

// The loops that draw frames back to back and time them. They run on the GPU's own machine, since a cable between two
// frames would be timed too.
namespace raygauge {

/// One frame of a shot.
struct Cue {
    double time = 0.0;   ///< Seconds into the animation.
    double turns = 0.0;  ///< Along the orbit.
};

struct Playback {
    Shot shot;
    std::vector<Cue> cues;
    /// Keeps two frames in flight. The first and the last then only keep the queue full, and are not returned.
    bool overlapped = false;
};

struct TimedFrame {
    FrameResult frame;        ///< Its CPU time includes posing the scene.
    double intervalMs = 0.0;  ///< Since the frame before it was finished.
};

/// After an interruption it returns the frames so far, which are at least one.
[[nodiscard]] std::vector<TimedFrame> play(const Bench& bench, Renderer& renderer, Pose& pose,
                                           const Playback& playback);

struct SustainedLoad {
    std::vector<double> frameMs;
    std::vector<double> gpuMs;
    double seconds = 0.0;
    std::vector<std::optional<double>> readings;  ///< The mean of each sensor, if it answered.
};

/// Draws for so many seconds without a pause, with the animation on the clock.
[[nodiscard]] SustainedLoad sustain(const Bench& bench, Renderer& renderer, Pose& pose, const Shot& shot,
                                    double seconds, std::span<const SensorReader> sensors);

/// Another machine, which runs those loops for the renderers that its bench created.
class Station {
public:
    Station() = default;
    Station(const Station&) = delete;
    Station& operator=(const Station&) = delete;
    virtual ~Station() = default;

    [[nodiscard]] virtual std::vector<TimedFrame> play(Renderer& renderer, const Pose& pose,
                                                       const Playback& playback) = 0;
    /// Those that `sustain` reads from now on.
    [[nodiscard]] virtual std::vector<Sensor> findSensors() = 0;
    [[nodiscard]] virtual SustainedLoad sustain(Renderer& renderer, const Pose& pose, const Shot& shot,
                                                double seconds) = 0;
};

}  // namespace raygauge
