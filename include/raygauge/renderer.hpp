#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "raygauge/image.hpp"
#include "raygauge/settings.hpp"
#include "raygauge/view.hpp"

namespace raygauge {

struct RayCounts {
    uint64_t primary = 0;
    uint64_t shadow = 0;
    uint64_t secondary = 0;
};

struct PassTime {
    std::string name;
    double gpuMs = 0.0;
};

/// What a frame moves between a GPU's tiles and its memory, before compression: the attachments that render passes load
/// and store, and the screen-sized images that a compute or ray generation shader reads and writes in their place.
struct AttachmentTraffic {
    uint64_t loadedBytes = 0;
    uint64_t storedBytes = 0;
};

/// Which sample a frame draws under Settings::soft. The same one always gives the same image.
struct SoftSample {
    uint32_t index = 0;          ///< Consecutive ones, from 0, are spread evenly.
    uint32_t sequence = 0;       ///< Samples of different sequences are independent.
    uint32_t kept = 0;           ///< The image becomes the mean of this frame and so many before it.
    std::optional<Effect> only;  ///< Leaves the other two effects as the sharp picture has them.
};

struct FrameOptions {
    bool countRays = false;   ///< Slows the frame, so do not time it.
    bool redrawMaps = false;  ///< Redraw every shadow map and cube map, whatever has moved.
    /// For building a finer picture from many frames: how far to move the samples to the right and down, in pixels,
    glm::dvec2 sampleOffset{0.0};
    /// and the share of a pixel's width that each one stands for when textures are filtered.
    float sampleWidth = 1.0F;
    SoftSample soft;
};

struct FrameResult {
    double gpuMs = 0.0;            ///< Between timestamps around the whole frame.
    double cpuMs = 0.0;            ///< To update, record and submit it.
    double mapsMs = 0.0;           ///< The part of gpuMs that drew shadow maps and cube maps.
    std::vector<PassTime> passes;  ///< Those that ran, in order, each name once.
    RayCounts rays;                ///< Zero unless asked for.
    AttachmentTraffic traffic;
};

struct ShadowMapInfo {
    uint32_t count = 0;     ///< Cube faces, spot maps and cascades.
    uint32_t smallest = 0;  ///< Texels along a side.
    uint32_t largest = 0;
    uint64_t bytes = 0;
};

struct RendererInfo {
    std::string device;  ///< Under OpenGL this can differ from the Vulkan device.
    bool software = false;
    uint64_t gpuBytes = 0;  ///< What it would hold alone, so the scene and the BVH that it shares count in full.
    double setupMs = 0.0;   ///< Building and uploading what does not move, pipelines included.
    std::optional<ShadowMapInfo> shadowMaps;
    uint32_t cubeMaps = 0;
    std::optional<Settings> settings;  ///< Those in effect: whatever was left to the device is filled in.
    bool hasHistory = false;    ///< A frame's picture depends on the frames before it, so it is graded on arrival.
    uint32_t lightBuffers = 0;  ///< The lights that have one.
};

/// One technique, set up for one scene. Use it from one thread at a time.
class Renderer {
public:
    static constexpr uint32_t framesInFlight = 2;

    Renderer() = default;
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    virtual ~Renderer() = default;

    /// Starts a frame and returns. At most framesInFlight may be unfinished.
    virtual void submit(const Pose& pose, const View& view, const FrameOptions& options) = 0;
    /// Waits for the oldest unfinished frame.
    virtual FrameResult finish() = 0;
    /// The latest frame's picture. No frame may be unfinished.
    [[nodiscard]] virtual Image image() = 0;
    /// The same into memory that is used again, for a caller that reads every frame.
    virtual void copyImage(Image& target) { target = image(); }
    [[nodiscard]] virtual RendererInfo info() const = 0;

    /// A still image that depends on no earlier frame: mirrors that see each other through cube maps are settled first.
    [[nodiscard]] virtual Image render(const Pose& pose, const View& view) {
        submit(pose, view, {});
        finish();
        return image();
    }
};

}  // namespace raygauge
