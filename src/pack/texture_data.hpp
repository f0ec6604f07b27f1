#pragma once

#include <functional>

#include "pack/packed_scene.hpp"
#include "scene/compressed_image.hpp"

namespace raygauge {

/// A mip chain, ready to be copied to a device.
struct TextureData {
    uint32_t image = 0;  // of Scene::images
    glm::uvec2 size{1};
    TexelFormat format = TexelFormat::Rgba8;
    bool srgb = false;
    Channels channels = Channels::Rgba;
    std::vector<std::span<const std::byte>> levels;  // views of the packed scene, or of `transcoded`
    std::unique_ptr<const std::vector<std::vector<std::byte>>> transcoded;
};

/// Whether a device can filter textures of this block format.
using FormatSupport = std::function<bool(TexelFormat format, bool srgb)>;

/// One for each of the materials' chains. A compressed one gets the best format that the device supports, else RGBA8.
[[nodiscard]] std::vector<TextureData> textureData(const PackedScene& packed, const FormatSupport& supports);

}  // namespace raygauge
