#include "render/film.hpp"

#include <cstring>

#include "render/embedded_shaders.hpp"

namespace raygauge {

namespace {

using gpu::Use;

// Watchdogs allow a second or two, which leaves room for a view ten times as dear as the last.
constexpr double bandMs = 100.0;
constexpr uint32_t untimedBandPixels = 1U << 18;
constexpr uint32_t bandAlignment = 32;  // a multiple of the tiles that GPUs render in

}  // namespace

Film::Accumulator::Accumulator(const gpu::Device& device, const GpuScene& scene, const gpu::Image& target)
    : mean(device, target.description()),
      program(scene.program(
          {gpu::storageImage(shader::bindingOutput, target), gpu::storageImage(shader::bindingAccumulation, mean)})),
      pipeline(program, embeddedShader("accumulate.comp")) {}

Film::Film(const gpu::Device& device, const GpuScene& scene, const Settings& settings)
    : target_(device, {.format = vk::Format::eR32G32B32A32Sfloat,
                       .size = {settings.width, settings.height},
                       .usage = vk::ImageUsageFlagBits::eStorage | vk::ImageUsageFlagBits::eColorAttachment |
                                vk::ImageUsageFlagBits::eTransferSrc}),
      bandCount_(1 + settings.width * settings.height / untimedBandPixels) {
    if (settings.samples > 1) accumulator_.emplace(device, scene, target_);
}

std::vector<vk::Rect2D> Film::bands() const {
    const auto rows = static_cast<uint32_t>(gpu::alignUp((size().height + bandCount_ - 1) / bandCount_, bandAlignment));
    std::vector<vk::Rect2D> bands;
    for (uint32_t top = 0; top < size().height; top += rows) {
        bands.push_back({{0, static_cast<int32_t>(top)}, {size().width, std::min(rows, size().height - top)}});
    }
    return bands;
}

void Film::pace(double sampleMs) {
    bandCount_ = 1 + static_cast<uint32_t>(std::min<double>(sampleMs / bandMs, size().height));
}

void Film::addSample(gpu::Commands& commands, uint32_t sample) const {
    if (!accumulator_) return;
    if (sample == 0) commands.transition(accumulator_->mean, Use::Discard, Use::Storage);
    commands.barrier(Use::Storage, Use::Storage);
    accumulator_->pipeline.bind(commands);
    dispatchTiles(commands, size());
    commands.endPass("accumulate");
}

void Film::read(const gpu::Device& device, gpu::Buffer& texels, Image& image) const {
    const gpu::Image& source = accumulator_ ? accumulator_->mean : target_;
    if (image.width != size().width || image.height != size().height) image = Image(size().width, size().height);
    if (texels.size() == 0) texels = gpu::Buffer(device, source.bytesIn(size()), {}, gpu::Residence::Readback);
    gpu::Commands commands(device);
    commands.begin();
    commands.transition(source, Use::Storage, Use::TransferRead);
    commands->copyImageToBuffer(source.handle(), vk::ImageLayout::eTransferSrcOptimal, texels.handle(),
                                vk::BufferImageCopy{.imageSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
                                                    .imageExtent = {image.width, image.height, 1}});
    commands.transition(source, Use::TransferRead, Use::Storage);
    commands.barrier(Use::TransferWrite, Use::HostRead);
    commands.submit();
    commands.wait();
    std::memcpy(&image.pixels[0].r, texels.mapped().data(), texels.size());
}

void dispatchTiles(const gpu::Commands& commands, vk::Extent2D area) {
    const auto tiles = [](uint32_t pixels) { return (pixels + shader::tileSide - 1) / shader::tileSide; };
    commands->dispatch(tiles(area.width), tiles(area.height), 1);
}

}  // namespace raygauge
