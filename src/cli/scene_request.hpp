#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/targets.hpp"
#include "raygauge/views.hpp"

namespace raygauge::cli {

/// What the options that every command with a scene shares ask for.
struct SceneRequest {
    std::string source;  ///< A file, or builtin:NAME.
    std::optional<std::string> gltfScene;
    std::optional<std::string> animation;
    std::optional<std::string> sky;
    std::vector<std::string> mirrors;
    std::optional<uint32_t> triangles;
    std::filesystem::path model;
    std::filesystem::path mirrorModel;

    std::optional<FalloffCurve> falloff;
    std::optional<glm::vec3> plateau;
    bool plateauAbsolute = false;
    std::optional<double> lightRange;
    float rangeScale = 1.0F;
    std::optional<uint32_t> scatteredLights;
    std::optional<float> lightRadius;
    std::optional<float> sunAngle;
    std::optional<float> occlusionRadius;
    ReferenceOptions reference;
    bool referenceGiven = false;

    std::optional<std::string> camera;
    std::optional<glm::dvec3> eye;
    std::optional<glm::dvec3> target;
    std::optional<double> fovDegrees;
    double time = 0.0;
    bool orbit = false;
    std::optional<float> exposure;

    Settings settings;
    bool sizeGiven = false;
    DeviceOptions device;
    std::vector<const OptionRow*> givenFlags;  ///< The rows of flagOptions() that were typed or in a config file.
    std::vector<Candidate> namedTechniques;    ///< From a config file,
    std::vector<NamedView> namedViews;         ///< as these are.

    /// When to fetch the BVH from the cache, or build it. None leaves it to a renderer's set-up, whose time has it.
    std::optional<std::launch> cachedBvh;

    TargetRequest on;
    /// The one of those that this copy of the request is for. Null stands for this machine.
    TargetContext* context = nullptr;
};

/// Adds the SCENE argument, --config and all the shared options. The request must outlive the command.
void addSceneOptions(Command& command, SceneRequest& request, bool sceneRequired = true);

/// Adds --reference and --reference-samples. The kind that the request holds now is the default, and `help` may say
/// otherwise.
void addReferenceOptions(Command& command, SceneRequest& request, std::string help = {});

[[nodiscard]] std::vector<Option> deviceOptions(DeviceOptions& options);
[[nodiscard]] Option pathOption(SceneRequest& request);
[[nodiscard]] Option framesOption(Schedule& schedule);
[[nodiscard]] Option warmupOption(Schedule& schedule);

[[nodiscard]] bool isBuiltin(std::string_view source);
/// Whether --sky was given a colour and not a file.
[[nodiscard]] bool isColor(std::string_view sky);

/// Loads or builds the scene, and makes the changes that were asked for.
[[nodiscard]] Scene makeScene(const SceneRequest& request);
/// The node of the camera with this name or index. Throws InputError, listing them, if there is none.
[[nodiscard]] uint32_t findCamera(const Scene& scene, const std::string& wanted);
[[nodiscard]] Shot makeShot(const SceneRequest& request, const Scene& scene);
/// The same from this node's camera, whichever the request names.
[[nodiscard]] Shot makeShot(const SceneRequest& request, const Scene& scene, std::optional<uint32_t> cameraNode);
[[nodiscard]] Device openDevice(const SceneRequest& request);
/// With the default size for this device, unless one was given.
[[nodiscard]] Settings settingsFor(const SceneRequest& request, const DeviceInfo& device);
/// Its size is still that of the request.
[[nodiscard]] Workload makeWorkload(const SceneRequest& request);

struct Session {
    Bench bench;  ///< It prints nothing, and leaves Ctrl-C alone.
    Workload workload;
};

/// Starts the driver while the scene loads. A fault in the input is reported before one of the device.
/// It warns of a size that neither these techniques nor the reference have any use for.
[[nodiscard]] Session openSession(const SceneRequest& request, std::span<const Candidate> techniques = {});

/// The session's bench, set up for timing: it talks to the console, waits for a hot device, and leaves soft references
/// to this machine's GPU if that is the faster, as it does any reference that the target fails to draw.
[[nodiscard]] Bench timingBench(const SceneRequest& request, const Session& session);

}  // namespace raygauge::cli
