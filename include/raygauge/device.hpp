#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "raygauge/error.hpp"
#include "raygauge/names.hpp"
#include "raygauge/prepared_scene.hpp"
#include "raygauge/renderer.hpp"
#include "raygauge/settings.hpp"
#include "raygauge/technique.hpp"

namespace raygauge {

struct DeviceInfo {
    uint32_t index = 0;
    std::string name;
    std::string driver;
    std::string vulkanVersion;
    bool software = false;
    bool tileBased = false;
    uint64_t memoryBytes = 0;
    std::optional<std::string> inadequacy;  ///< Why Raygauge cannot use it at all.
    bool timestamps = true;                 ///< Without them, FrameResult::gpuMs is the CPU's estimate.
    std::string target = "local";           ///< The machine that it is in, as `--on` names it.
};

/// What a Vulkan device may lack. Raygauge draws the same picture without it, in the way that docs/phones.md gives.
enum class DeviceFeature : uint8_t {
    Vulkan12,  ///< Anything newer than Vulkan 1.1.
    Subgroups,
    DynamicCullMode,
    LayeredDraws,
    MultiDraw,
    IndirectCount,
    DualSourceBlend,
    FloatBlend,  ///< Blending into 32-bit floats.
    SpecializedArrays,
    LargePasses,  ///< Any amount of geometry in one render pass.
    MemoryBudget,
    Timestamps,
    Reconvergence,  ///< The promise that lanes meet again after a branch, which beams need.
};

template <>
inline constexpr std::array<std::string_view, 13> wordsOf<DeviceFeature>{
    "vulkan1.2",      "subgroups",         "dynamic-cull-mode", "layered-draws",      "multi-draw",
    "indirect-count", "dual-source-blend", "float-blend",       "specialized-arrays", "large-passes",
    "memory-budget",  "timestamps",        "reconvergence"};

/// What a driver's compiler says of one shader. The figures and their names are the driver's own.
struct ShaderStatistics {
    std::string pipeline;
    std::string stage;
    std::vector<std::pair<std::string, double>> figures;
};

struct DeviceOptions {
    std::string selector;           ///< An index, or part of a name in any letter case. Empty picks the best GPU.
    std::vector<Backend> disabled;  ///< Behave as a device without these.
    bool validation = false;        ///< Run the Khronos layer with its synchronization checks; messages go to `warn`.
    Warn warn = ignoreWarning;
    std::function<void(const ShaderStatistics&)>
        reportShader;                             ///< Called as renderers are created, if the driver tells.
    std::filesystem::path cacheFolder;            ///< Keeps pipelines and soft references between runs, if set.
    std::optional<uint64_t> memoryLimitBytes;     ///< Behave as a device with no more memory than this.
    std::vector<DeviceFeature> disabledFeatures;  ///< Behave as a device without these.
};

/// Every Vulkan device, adequate or not. Throws DeviceError when there is no Vulkan driver.
[[nodiscard]] std::vector<DeviceInfo> listDevices();

/// A GPU. Copies share it, and its renderers keep it alive. Renderers of one PreparedScene share its textures, its
/// geometry and its BVH, as far as those never move.
class Device {
public:
    /// Throws InputError when the selector matches nothing, and DeviceError when the device is inadequate.
    explicit Device(const DeviceOptions& options = {});

    [[nodiscard]] const DeviceInfo& info() const;
    [[nodiscard]] std::optional<std::string> whyUnsupported(Technique technique) const;

    /// DeviceOptions::cacheFolder.
    [[nodiscard]] const std::filesystem::path& cacheFolder() const;
    /// Changes whenever the shaders do, so that a picture that other ones drew is not taken from a cache.
    [[nodiscard]] static uint64_t shaderDigest();

    /// What all its Vulkan renderers hold together, with what they share counted once.
    [[nodiscard]] uint64_t allocatedBytes() const;

    /// Throws InputError for choices that the preset's backend cannot draw, UnsupportedError when the device lacks the
    /// technique, and DeviceError when it does not fit in the memory that is left.
    [[nodiscard]] std::unique_ptr<Renderer> createRenderer(Technique technique, const PreparedScene& scene,
                                                           const Settings& settings) const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace raygauge
