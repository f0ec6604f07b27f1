#include "pack/texture_data.hpp"

#include "base/parallel.hpp"

namespace raygauge {
namespace {

TexelFormat bestFormat(const MipChain& chain, const FormatSupport& supports) {
    for (const TexelFormat format : chain.compressed->blockFormats()) {
        if (supports(format, chain.srgb)) return format;
    }
    return TexelFormat::Rgba8;
}

TextureData dataOf(const Scene& scene, const MipChain& chain, const FormatSupport& supports) {
    const Image8& fullSize = chain.dilated ? *chain.dilated : scene.images[chain.image];
    TextureData data{.image = chain.image, .size = {fullSize.width, fullSize.height}, .srgb = chain.srgb};
    if (chain.compressed) {
        data.format = bestFormat(chain, supports);
        data.channels = chain.compressed->channels();
        data.transcoded =
            std::make_unique<std::vector<std::vector<std::byte>>>(chain.compressed->transcode(data.format));
        data.levels.assign(data.transcoded->begin(), data.transcoded->end());
    } else {
        data.levels.push_back(std::as_bytes(std::span(fullSize.pixels)));
        for (const Image8& level : chain.smallerLevels) data.levels.push_back(std::as_bytes(std::span(level.pixels)));
    }
    return data;
}

}  // namespace

std::vector<TextureData> textureData(const PackedScene& packed, const FormatSupport& supports) {
    const std::vector<MipChain>& chains = packed.materials.chains;
    std::vector<TextureData> textures(chains.size());
    parallelFor(chains.size(), [&](size_t index) { textures[index] = dataOf(packed.scene, chains[index], supports); });
    return textures;
}

}  // namespace raygauge
