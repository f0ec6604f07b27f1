#pragma once

#include "render/gpu_scene.hpp"

namespace raygauge {

/// The image that a technique draws each sample into, and the mean of a frame's samples.
class Film {
public:
    Film(const gpu::Device& device, const GpuScene& scene, const Settings& settings);

    /// A technique leaves it in Use::Storage.
    [[nodiscard]] const gpu::Image& target() const { return target_; }
    [[nodiscard]] vk::Extent2D size() const { return target_.description().size; }

    /// Runs of rows that cover the film, each short enough to shade in one submission without waking a watchdog.
    [[nodiscard]] std::vector<vk::Rect2D> bands() const;
    /// Fits the bands to the time that a sample took.
    void pace(double sampleMs);

    void addSample(gpu::Commands& commands, uint32_t sample) const;
    /// Copies the mean to `image` by way of `texels`, and gives both their size if they lack it.
    void read(const gpu::Device& device, gpu::Buffer& texels, Image& image) const;

private:
    struct Accumulator {
        Accumulator(const gpu::Device& device, const GpuScene& scene, const gpu::Image& target);

        gpu::Image mean;
        gpu::Program program;
        gpu::Pipeline pipeline;
    };

    gpu::Image target_;
    std::optional<Accumulator> accumulator_;
    uint32_t bandCount_;
};

/// Runs the bound compute shader over an area, a tile to a workgroup.
void dispatchTiles(const gpu::Commands& commands, vk::Extent2D area);

}  // namespace raygauge
