#include "io/ktx2/transcoder.hpp"

#include "io/ktx2/bytes.hpp"

#if RAYGAUGE_KTX2

#include <zstd.h>

#include <mutex>

#include "io/ktx2/basisu.hpp"

namespace raygauge::ktx2 {
namespace {

using Target = basist::transcoder_texture_format;

Target targetOf(TexelFormat format) {
    switch (format) {
        case TexelFormat::Astc: return Target::cTFASTC_4x4_RGBA;
        case TexelFormat::Bc7: return Target::cTFBC7_RGBA;
        case TexelFormat::Etc2Rgb: return Target::cTFETC1_RGB;  // ETC2 includes ETC1
        case TexelFormat::Etc2Rgba: return Target::cTFETC2_RGBA;
        case TexelFormat::Rgba8: break;
    }
    return Target::cTFRGBA32;
}

const uint8_t* dataOf(std::string_view bytes) {
    return reinterpret_cast<const uint8_t*>(bytes.data());
}

uint32_t sizeOf(std::string_view bytes) {
    return static_cast<uint32_t>(bytes.size());
}

/// Room for one level in the target format.
struct Output {
    Output(const Level& level, TexelFormat format)
        : target(targetOf(format)),
          elements(format == TexelFormat::Rgba8 ? level.width * level.height : level.blocks()),
          bytes(size_t{elements} * basist::basis_get_bytes_per_block_or_pixel(target)) {}

    Target target;
    uint32_t elements;  // texels or blocks
    std::vector<std::byte> bytes;
};

/// ETC1S levels are indices into two codebooks. A level has a slice for its colours, and one more for any alpha.
class Etc1sDecoder {
public:
    explicit Etc1sDecoder(const Container& container) : container_(&container) {
        constexpr std::string_view what = "the ETC1S codebook";
        std::string_view rest = container.codebooks;
        const auto header = take<CodebookHeader>(rest, what);
        for (size_t level = 0; level < container.levels.size(); ++level) slices_.push_back(take<Slices>(rest, what));
        const std::string_view endpoints = take(rest, header.endpointBytes, what);
        const std::string_view selectors = take(rest, header.selectorBytes, what);
        const std::string_view tables = take(rest, header.tableBytes, what);
        require(header.endpointCount > 0 && header.selectorCount > 0 &&
                    transcoder_.decode_tables(dataOf(tables), sizeOf(tables)) &&
                    transcoder_.decode_palettes(header.endpointCount, dataOf(endpoints), sizeOf(endpoints),
                                                header.selectorCount, dataOf(selectors), sizeOf(selectors)),
                "the KTX2 image is damaged: its ETC1S codebook cannot be decoded");
    }

    bool decode(uint32_t number, Output& out) {
        const Level& level = container_->levels[number];
        const Slices& at = slices_[number];
        const bool hasAlpha = container_->hasAlpha;
        if (slice(level.bytes, at.colorOffset, at.colorBytes, "a colour slice").empty()) return false;
        if (slice(level.bytes, at.alphaOffset, at.alphaBytes, "an alpha slice").empty() == hasAlpha) return false;
        return transcoder_.transcode_image(out.target, out.bytes.data(), out.elements, dataOf(level.bytes),
                                           sizeOf(level.bytes), level.blockColumns(), level.blockRows(), level.width,
                                           level.height, number, at.colorOffset, at.colorBytes, at.alphaOffset,
                                           at.alphaBytes, 0, hasAlpha);
    }

private:
    struct CodebookHeader {
        uint16_t endpointCount, selectorCount;
        uint32_t endpointBytes, selectorBytes, tableBytes, extensionBytes;
    };

    struct Slices {
        uint32_t flags, colorOffset, colorBytes, alphaOffset, alphaBytes;
    };

    const Container* container_;
    std::vector<Slices> slices_;
    basist::basisu_lowlevel_etc1s_transcoder transcoder_;
};

/// UASTC levels are plain blocks.
class UastcDecoder {
public:
    explicit UastcDecoder(const Container& container) : container_(&container) {}

    bool decode(uint32_t number, Output& out) {
        const Level& level = container_->levels[number];
        // A copy even without Zstandard, since the transcoder reads whole words and a file need not align them.
        std::string blocks(level.bytes);
        if (container_->zstd) {
            blocks.resize(size_t{level.blocks()} * uastcBlockBytes);
            const size_t size = ZSTD_decompress(blocks.data(), blocks.size(), level.bytes.data(), level.bytes.size());
            if (size != blocks.size()) return false;
        }
        return transcoder_.transcode_image(out.target, out.bytes.data(), out.elements, dataOf(blocks), sizeOf(blocks),
                                           level.blockColumns(), level.blockRows(), level.width, level.height, number,
                                           0, sizeOf(blocks), 0, container_->hasAlpha);
    }

private:
    const Container* container_;
    basist::basisu_lowlevel_uastc_ldr_4x4_transcoder transcoder_;
};

template <typename Decoder>
std::vector<std::vector<std::byte>> decodeLevels(const Container& container, TexelFormat format) {
    Decoder decoder(container);
    std::vector<std::vector<std::byte>> levels;
    for (uint32_t number = 0; number < container.levels.size(); ++number) {
        Output out(container.levels[number], format);
        require(decoder.decode(number, out), "the KTX2 image is damaged: mip level {} cannot be decoded", number);
        levels.push_back(std::move(out.bytes));
    }
    return levels;
}

}  // namespace

std::vector<std::vector<std::byte>> transcodeLevels(const Container& container, TexelFormat format) {
    static std::once_flag tablesBuilt;
    std::call_once(tablesBuilt, basist::basisu_transcoder_init);
    return container.codec == Codec::Etc1s ? decodeLevels<Etc1sDecoder>(container, format)
                                           : decodeLevels<UastcDecoder>(container, format);
}

}  // namespace raygauge::ktx2

#else

namespace raygauge::ktx2 {

std::vector<std::vector<std::byte>> transcodeLevels(const Container& /*container*/, TexelFormat /*format*/) {
    refuse(
        "this build of Raygauge lacks the Basis Universal transcoder; build it again after set-up has fetched that, or "
        "convert the file with `gltf-transform ktxdecompress IN.glb OUT.glb`");
}

}  // namespace raygauge::ktx2

#endif
