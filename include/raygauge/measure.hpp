#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "raygauge/bench.hpp"
#include "raygauge/flip.hpp"
#include "raygauge/statistics.hpp"

namespace raygauge {

/// Stands in for a scene's own lights, entry by entry.
struct Lighting {
    std::vector<Light> lights;
    Falloff falloff;

    void applyTo(Pose& pose) const;
};

/// One of the things that a measurement times side by side. Its overrides are in the workload's settings.
struct Trial {
    std::string label;
    Technique technique;
    Workload workload;
    std::optional<Lighting> lighting;
};

inline constexpr uint32_t maxFrames = 100'000;

struct Schedule {
    std::optional<uint32_t> frames;    ///< Timed, for each trial. None picks up to 200, to fit `seconds`.
    std::optional<uint32_t> warmup;    ///< None picks 20, or fewer where frames are slow.
    double seconds = 45.0;             ///< For all trials together.
    std::optional<double> deadlineMs;  ///< On the bench's clock. After it no round begins, but for the first three.
};

struct PassTiming {
    std::string name;
    Timing gpuMs;  ///< A frame that did not run the pass counts as 0.
};

struct Measurement {
    std::string label;
    Timing gpuMs;
    Timing cpuMs;
    Timing frameMs;
    uint32_t framesInFlight = Renderer::framesInFlight;
    std::vector<PassTiming> passes;
    RayCounts rays;
    AttachmentTraffic traffic;  ///< The timed frames' medians.
    double refreshMs = 0.0;     ///< To redraw every shadow map and cube map.
    RendererInfo renderer;
    std::optional<ImageError> error;
    uint32_t batch = 0;                 ///< Trials that do not fit in memory together are timed apart, in batches.
    std::vector<Field> settings;        ///< Every rendering option in effect, as settingsInEffect gives them.
    std::vector<ThermalState> thermal;  ///< After each round, if the bench reads it.
};

struct Skipped {
    std::string label;
    std::string reason;
};

using Outcome = std::variant<Measurement, Skipped>;

/// Receives a trial's index and its still image, and may return the image's error.
using Inspect = std::function<std::optional<ImageError>(size_t trial, const Image& image)>;

/// What else a technique with history shows. Its still image is the frame in which the camera arrives at the view.
struct HistoryPictures {
    Image settled;        ///< After half a second more, in which nothing moves.
    Image beforeSettled;  ///< The frame before that.
    Image clip;           ///< `clipFrames` small pictures of the arrival, one below the other.
};

inline constexpr uint32_t clipFrames = 15;

/// Receives them after Inspect, and may add to the error that it returned.
using InspectHistory = std::function<void(size_t trial, const HistoryPictures& pictures, ImageError& error)>;

/// Times the trials in interleaved rounds, so that heat and clock drift fall on all alike. Gives one outcome for each.
/// After an interruption, a trial that has no timed frame yet is skipped. So is one that fails; if it
/// takes the device with it, the others start again.
[[nodiscard]] std::vector<Outcome> measure(const Bench& bench, std::span<const Trial> trials, const Schedule& schedule,
                                           const Inspect& inspect = {}, const InspectHistory& inspectHistory = {});

inline constexpr Technique referenceTechnique{Method::Full, Backend::Compute};

/// The settings of the reference: another name for referenceSettings.
[[nodiscard]] Settings exact(Settings settings);

/// Draws the workload's reference, to grade others against. reference.hpp has the picture itself.
[[nodiscard]] ImageGrader renderReference(const Bench& bench, const Workload& workload);

}  // namespace raygauge
