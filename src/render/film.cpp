#include "render/film.hpp"

#include <algorithm>

namespace raygauge {
namespace {

/// An unsigned float with a five-bit exponent, in the low bits of `word`. The code for infinity, which blending can
/// reach, reads as 65536.
float smallFloat(uint32_t word, int mantissaBits) {
    const uint32_t bits = word & ((1U << (mantissaBits + 5)) - 1);
    return std::bit_cast<float>(bits << (23 - mantissaBits)) * 0x1p112F;  // from an exponent bias of 127 to one of 15
}

glm::vec4 fromRgba16F(glm::uvec2 texel) {
    return {smallFloat(texel.x, 10), smallFloat(texel.x >> 16, 10), smallFloat(texel.y, 10),
            smallFloat(texel.y >> 16, 10)};
}

glm::vec4 fromR11G11B10F(uint32_t texel) {
    return {smallFloat(texel, 6), smallFloat(texel >> 11, 6), smallFloat(texel >> 22, 5), 0.0F};
}

template <typename Texel, typename Decode>
void develop(const gpu::Buffer& texels, float scale, Image& image, Decode decode) {
    const glm::vec4 factor(glm::vec3(1.0F / scale), 1.0F);
    const std::span stored(reinterpret_cast<const Texel*>(texels.mapped().data()), image.pixels.size());
    std::ranges::transform(stored, image.pixels.begin(), [&](const Texel& texel) { return factor * decode(texel); });
}

}  // namespace

vk::Format filmFormat(FilmFormat film) {
    if (film == FilmFormat::Rgba32F) return vk::Format::eR32G32B32A32Sfloat;
    return film == FilmFormat::Rgba16F ? vk::Format::eR16G16B16A16Sfloat : vk::Format::eB10G11R11UfloatPack32;
}

void readFilm(const gpu::Allocator& allocator, FrameImages& images, float scale, gpu::Buffer& texels, Image& image) {
    const gpu::ImageDescription& film = images.output().description();
    const auto [width, height] = film.size;
    if (image.width != width || image.height != height) image = Image(width, height);
    if (texels.size() == 0) {
        texels = gpu::Buffer(allocator, "readback", images.output().bytesIn(film.size), {}, gpu::Residence::Readback);
    }
    gpu::runOnce(allocator, [&](const gpu::Commands& commands) {
        const vk::BufferImageCopy whole{.imageSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
                                        .imageExtent = {image.width, image.height, 1}};
        commands->copyImageToBuffer(images.beginReadback(commands).handle(), vk::ImageLayout::eTransferSrcOptimal,
                                    texels.handle(), whole);
        commands.barrier(gpu::Use::TransferWrite, gpu::Use::HostRead);
    });

    if (film.format == filmFormat(FilmFormat::Rgba16F)) {
        develop<glm::uvec2>(texels, scale, image, fromRgba16F);
    } else if (film.format == filmFormat(FilmFormat::R11G11B10F)) {
        develop<uint32_t>(texels, scale, image, fromR11G11B10F);
    } else {
        // The mean of a film without alpha has ones there.
        const bool hasAlpha = images[FrameImage::Film].description().format != filmFormat(FilmFormat::R11G11B10F);
        develop<glm::vec4>(texels, scale, image,
                           [&](glm::vec4 texel) { return glm::vec4(glm::vec3(texel), hasAlpha ? texel.a : 0.0F); });
    }
}

}  // namespace raygauge
