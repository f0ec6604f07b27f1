#include "io/ktx2/image.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "io/ktx2/transcoder.hpp"

namespace raygauge::ktx2 {
namespace {

size_t hashOf(const Image8& image) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(image.pixels));
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

bool isGrey(glm::u8vec4 texel) {
    constexpr int codingError = 16;
    return std::max({texel.r, texel.g, texel.b}) - std::min({texel.r, texel.g, texel.b}) <= codingError;
}

class Ktx2Image final : public CompressedImage {
public:
    explicit Ktx2Image(std::string file) : file_(std::move(file)), container_(parseContainer(file_)) {}
    Ktx2Image(const Ktx2Image&) = delete;
    Ktx2Image& operator=(const Ktx2Image&) = delete;

    /// Decodes every level, so that a fault is found while the file's name is still known.
    Image8 decode(bool isNormalMap) {
        const std::vector<std::byte> texels = std::move(transcode(TexelFormat::Rgba8).front());
        Image8 image(container_.levels[0].width, container_.levels[0].height);
        std::memcpy(image.pixels.data(), texels.data(), texels.size());

        // basisu stores X as grey and Y as alpha, but labels that RGBA. A normal map of three channels is never grey.
        if (isNormalMap && container_.hasAlpha && std::ranges::all_of(image.pixels, isGrey)) {
            container_.channels = Channels::RedAndAlpha;
        }
        if (channels() != Channels::Rgba) {
            const bool secondInAlpha = channels() == Channels::RedAndAlpha;
            for (glm::u8vec4& texel : image.pixels) texel = {texel.r, secondInAlpha ? texel.a : texel.g, 0, 255};
        }
        decodedHash_ = hashOf(image);
        return image;
    }

    /// Each codec is a subset of one GPU format, and converts to that without loss.
    [[nodiscard]] std::span<const TexelFormat> blockFormats() const override {
        using enum TexelFormat;
        static constexpr std::array etc1s{Etc2Rgb, Bc7, Astc};
        static constexpr std::array etc1sWithAlpha{Etc2Rgba, Bc7, Astc};
        static constexpr std::array uastc{Astc, Bc7, Etc2Rgb};
        static constexpr std::array uastcWithAlpha{Astc, Bc7, Etc2Rgba};
        if (container_.codec == Codec::Etc1s) return container_.hasAlpha ? etc1sWithAlpha : etc1s;
        return container_.hasAlpha ? uastcWithAlpha : uastc;
    }

    [[nodiscard]] Channels channels() const override { return container_.channels; }
    [[nodiscard]] uint32_t levelCount() const override { return static_cast<uint32_t>(container_.levels.size()); }

    [[nodiscard]] bool matches(const Image8& image) const override {
        return image.width == container_.levels[0].width && hashOf(image) == decodedHash_;
    }

    [[nodiscard]] std::vector<std::vector<std::byte>> transcode(TexelFormat format) const override {
        return transcodeLevels(container_, format);
    }

private:
    std::string file_;
    Container container_;  // views file_
    size_t decodedHash_ = 0;
};

}  // namespace

DecodedImage decodeImage(std::string file, bool isNormalMap) {
    const auto image = std::make_shared<Ktx2Image>(std::move(file));
    return {image->decode(isNormalMap), image};
}

}  // namespace raygauge::ktx2
