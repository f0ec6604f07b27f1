#pragma once

#include <map>

#include "gpu/descriptors.hpp"
#include "gpu/render_pass.hpp"

namespace raygauge {

/// The screen-sized images in which a frame's passes meet.
enum class FrameImage : uint8_t {
    Depth,
    Surface,      // the G-buffer: the triangle that a pixel sees, or the start of its packed material
    SurfaceTail,  // the rest of a packed material
    Film,         // radiance
    History,      // the mean of the samples so far
    Upscaled,     // either of those two, at the size that was asked for

    // Between split shading and the film. shaders/signals/images.glsl says what each holds.
    Terms,
    ViewDepth,
    Normals,
    Motion,
    ScreenRays,
    Signals,
    SpareSignals,  // filters go to and fro between the two
    PastSignals,
    PastSurfaces,
};

enum class ImageAccess : uint8_t {
    Draw,        // as an attachment, from nothing
    DrawOver,    // as an attachment, keeping what it holds
    ReadInTile,  // what this pass has drawn at the same pixel; the accesses from here on are a second subpass
    Sample,
    Load,    // as a storage image, to read alone
    Store,   // as a storage image, from nothing
    Update,  // as a storage image, keeping what it holds
};

struct ImageUse {
    FrameImage image;
    ImageAccess access;
    std::optional<uint32_t> binding;  // in place of the image's own
};

struct ImageShape {
    vk::Format format = vk::Format::eUndefined;
    std::optional<uint32_t> layers;    // for an array
    std::optional<vk::Extent2D> size;  // in place of the frame's
};

/// What one pass reads and writes.
using ImageUses = std::vector<ImageUse>;

/// Makes the images that a list of passes names. Their usage, their barriers, what is loaded and stored, and what never
/// leaves tile memory all follow from that list. An image that is read before it is written holds what the last frame
/// left in it.
class FrameImages {
public:
    /// The CPU reads `output` after the last pass. Throws UnsupportedError when the device cannot use a format so.
    FrameImages(const gpu::Allocator& allocator, vk::Extent2D size, const std::map<FrameImage, ImageShape>& shapes,
                std::vector<ImageUses> passes, FrameImage output);

    /// One pass's view of the images.
    struct OfPass {
        const FrameImages& images;
        size_t pass;

        /// Its attachments, in the order of its uses.
        [[nodiscard]] gpu::RenderPass createRenderPass(std::string_view label) const;
        /// What its shaders read and write beside those.
        [[nodiscard]] std::vector<gpu::Binding> bindings() const;
    };

    /// Records the barriers before a pass, and counts the traffic of what it does not draw.
    void beginPass(gpu::Commands& commands, size_t pass);
    /// Records the barrier before the output is copied.
    const gpu::Image& beginReadback(const gpu::Commands& commands);

    [[nodiscard]] const gpu::Image& operator[](FrameImage image) const { return images_.at(image).image; }
    [[nodiscard]] const gpu::Image& output() const { return (*this)[output_]; }

private:
    struct Slot {
        gpu::Image image;
        gpu::Use use = gpu::Use::Discard;
    };

    /// Whether anything reads what this pass leaves in the image: a later pass, the next frame or the CPU.
    [[nodiscard]] bool outlives(FrameImage image, size_t pass) const;
    [[nodiscard]] vk::ImageUsageFlags usageOf(FrameImage image) const;

    const gpu::Device& device_;
    std::vector<ImageUses> passes_;
    FrameImage output_;
    std::map<FrameImage, Slot> images_;
    vk::raii::Sampler sampler_;
};

}  // namespace raygauge
