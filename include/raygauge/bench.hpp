#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <variant>
#include <vector>

#include "raygauge/device.hpp"
#include "raygauge/value.hpp"

namespace raygauge {

/// How hot a machine is. What it does not tell is left empty, or false.
struct ThermalState {
    std::optional<double> temperature;  ///< Degrees Celsius: of the GPU if it has a sensor, else of the hottest part.
    std::optional<double> headroom;     ///< Android's measure, which rises with heat: 1 means severe throttling.
    bool throttled = false;
    bool charging = false;
};

class Station;

/// All that a measurement needs from the world around it.
struct Bench {
    DeviceInfo device;
    /// Speaks of the preset as it is. One whose overrides leave it no rays may run all the same.
    std::function<std::optional<std::string>(Technique)> whyUnsupported;
    std::function<std::unique_ptr<Renderer>(Technique, const PreparedScene&, const Settings&)> createRenderer;
    Warn warn = ignoreWarning;
    std::function<void(std::string_view)> progress = [](std::string_view) {};
    /// Asked between frames. Once it is true, a measurement returns what it has finished.
    std::function<bool()> interrupted = [] { return false; };
    std::function<double()> clockMs = [] {
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
    };
    std::filesystem::path cacheFolder;  ///< Keeps soft references between runs. Empty keeps none.
    uint64_t shaderDigest = 0;          ///< Part of a cached picture's key.
    /// If set, it is asked after each round of timing, and each loop of a soak.
    std::function<ThermalState()> readThermal;
    /// If set, it is called before each round, and may wait for a hot device. Returns whether it did.
    std::function<bool()> coolDown;
    /// If set, this other bench draws the soft references.
    std::shared_ptr<const Bench> referenceBench;
    /// Set if the GPU is in another machine; not part of the public API.
    std::shared_ptr<Station> station;
    /// How many threads may call createRenderer at once. Most of its time goes to the driver's compiler.
    uint32_t setUpThreads = 1;
    /// If set, it opens another bench for a reference that this one fails to draw. It may throw DeviceError.
    std::function<Bench()> openFallback;
};

[[nodiscard]] inline Bench benchOn(const Device& device) {
    return {.device = device.info(),
            .whyUnsupported = std::bind_front(&Device::whyUnsupported, device),
            .createRenderer = std::bind_front(&Device::createRenderer, device),
            .cacheFolder = device.cacheFolder(),
            .shaderDigest = Device::shaderDigest(),
            .setUpThreads = std::thread::hardware_concurrency()};
}

/// A warning, if OpenGL gave a renderer another device than Vulkan's.
[[nodiscard]] std::optional<std::string> otherDeviceWarning(const DeviceInfo& device, std::string_view label,
                                                            const RendererInfo& used);

/// Where the camera is, and when.
struct Shot {
    View view;
    std::optional<uint32_t> cameraNode;    ///< The view follows this node, but keeps its own lens.
    double time = 0.0;                     ///< Seconds into the animation, for pictures and the start of timing.
    std::optional<glm::dvec3> orbitPivot;  ///< Timed frames circle the vertical line through it.
    bool framesScene = false;              ///< The view was worked out from the scene's bounds, at least in part.

    /// `turns` says how far along the orbit, if there is one.
    [[nodiscard]] View viewIn(const Pose& pose, double turns = 0.0) const;
};

/// From outside the scene, its centre. From inside, a point just ahead, so that the orbit stays in the room.
[[nodiscard]] glm::dvec3 orbitPivot(const Pose& pose, const View& view);

/// The soft reference has converged once two independent halves of its samples differ by a mean FLIP under this.
inline constexpr double convergedNoiseFlip = 0.01;
inline constexpr uint32_t maxReferenceSamples = 65536;

struct ReferenceOptions {
    ReferenceKind kind = ReferenceKind::Sharp;
    std::optional<uint32_t> samples;  ///< Of the soft one, in each pixel: 2 or more. None goes on until it converges.
    std::optional<Backend> tracer;    ///< Of the soft one. None picks Query on a GPU that has it, else Compute.
};

/// How a reference came out.
struct ReferenceInfo {
    ReferenceKind kind = ReferenceKind::Sharp;
    uint32_t samples = 1;    ///< In each pixel.
    double noiseFlip = 0.0;  ///< The mean FLIP between two independent halves of them. A smaller error means nothing.
    Technique technique;     ///< That drew it.
    std::string device;      ///< That drew it, if that was not the one that was timed.
};

/// What is measured, whatever the technique.
struct Workload {
    PreparedScene scene;
    Settings settings;
    Shot shot;
    std::optional<float> exposure;        ///< In place of the scene's.
    std::vector<Field> notes;             ///< How the scene was made, where that matters to a comparison of two runs.
    std::vector<std::string> lightEdits;  ///< How the lights differ from the scene's file, such as "--range-scale 0.5".
    ReferenceOptions reference;           ///< What errors are measured against.
    bool addedSun = false;                ///< The scene had no light and no sky, so PreparedScene gave it daylight.
};

struct SceneSummary {
    std::string name;
    uint64_t triangles = 0;
    uint32_t lights = 0;
};

/// The circumstances of a result.
struct Run {
    std::string version;
    std::string date;     ///< UTC, as in ISO 8601.
    std::string command;  ///< For the caller to fill in.
    DeviceInfo device;
    SceneSummary scene;
    std::vector<Field> settings;
    std::vector<std::string> warnings;
    bool interrupted = false;
    std::vector<std::string> lightEdits;     ///< The workload's.
    std::vector<std::string> automatic;      ///< The settings that Raygauge worked out itself, such as "exposure".
    std::optional<ReferenceInfo> reference;  ///< None, if no error was measured.

    /// Nothing, if there is no such setting.
    [[nodiscard]] Value setting(std::string_view name) const;
};

[[nodiscard]] Run describeRun(const Bench& bench, const Workload& workload);

}  // namespace raygauge
