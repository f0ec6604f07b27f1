// The transcoder can read the container too, but it gives no cause when it fails, and its range checks can overflow.
#include "io/ktx2/container.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <climits>

#include "io/ktx2/bytes.hpp"
#include "raygauge/limits.hpp"

namespace raygauge::ktx2 {
namespace {

// These records and numbers are those of the KTX 2.0 and Khronos Data Format specifications.

enum class Supercompression : uint32_t { None, BasisLz, Zstd };  // NOLINT(performance-enum-size): as stored

struct Header {
    std::array<char, 12> identifier;
    uint32_t vkFormat, typeSize;
    uint32_t width, height, depth;
    uint32_t layerCount, faceCount, levelCount;
    Supercompression supercompression;
    uint32_t descriptorOffset, descriptorLength;
    uint32_t keyValueOffset, keyValueLength;
    uint64_t globalDataOffset, globalDataLength;
};

struct LevelIndex {
    uint64_t offset, length, uncompressedLength;
};

struct Descriptor {
    uint32_t totalSize, vendorAndType, versionAndSize;
    uint8_t colorModel, primaries, transfer, flags;
    std::array<uint8_t, 12> blockLayout;
};

struct DescriptorSample {
    uint16_t bitOffset;
    uint8_t bitLength, channelAndFlags;
    std::array<uint32_t, 3> positionAndRange;

    [[nodiscard]] uint32_t channel() const { return channelAndFlags & 15U; }
};

static_assert(sizeof(Header) == 80 && sizeof(Descriptor) == 28 && sizeof(DescriptorSample) == 16);

constexpr uint8_t modelEtc1s = 163;
constexpr uint8_t modelUastc = 166;
constexpr uint32_t etc1sGreen = 4;
constexpr uint32_t uastcRgba = 3;
constexpr uint32_t uastcRedAndAlpha = 5;
constexpr uint32_t uastcRedAndGreen = 6;

void checkShape(const Header& header) {
    require(header.vkFormat == 0, "the KTX2 image has VkFormat {}; glTF allows only ETC1S and UASTC", header.vkFormat);
    require(header.depth == 0 && header.layerCount <= 1 && header.faceCount == 1,
            "the KTX2 image is a volume, an array or a cube map; a texture must be one flat image");
    require(header.width > 0 && header.height > 0, "the image's size is {}x{}", header.width, header.height);
    const uint32_t side = std::max(header.width, header.height);
    require(side <= limits::imageSide, "the image is {}x{}, past the limit of {} pixels a side", header.width,
            header.height, limits::imageSide);
    require(header.levelCount <= static_cast<uint32_t>(std::bit_width(side)), "a {}x{} image cannot have {} mip levels",
            header.width, header.height, header.levelCount);
}

Container readDescriptor(std::string_view bytes, Supercompression supercompression) {
    constexpr std::string_view what = "the format descriptor";
    const uint8_t model = take<Descriptor>(bytes, what).colorModel;
    const uint32_t firstChannel = take<DescriptorSample>(bytes, what).channel();
    require(model == modelEtc1s || model == modelUastc,
            "the KTX2 image has colour model {}; glTF allows only ETC1S ({}) and UASTC ({})", model, modelEtc1s,
            modelUastc);
    const auto scheme = static_cast<uint32_t>(supercompression);
    if (model == modelEtc1s) {
        require(supercompression == Supercompression::BasisLz,
                "the KTX2 image has supercompression scheme {}; ETC1S takes BasisLZ (1)", scheme);
        const bool twoSlices = !bytes.empty();
        const bool secondIsGreen = twoSlices && take<DescriptorSample>(bytes, what).channel() == etc1sGreen;
        return {.hasAlpha = twoSlices, .channels = secondIsGreen ? Channels::RedAndAlpha : Channels::Rgba};
    }
    require(supercompression == Supercompression::None || supercompression == Supercompression::Zstd,
            "the KTX2 image has supercompression scheme {}; UASTC takes none (0) or Zstandard (2)", scheme);
    Container container{.codec = Codec::Uastc,
                        .zstd = supercompression == Supercompression::Zstd,
                        .hasAlpha = firstChannel == uastcRgba || firstChannel == uastcRedAndAlpha};
    if (firstChannel == uastcRedAndAlpha) container.channels = Channels::RedAndAlpha;
    if (firstChannel == uastcRedAndGreen) container.channels = Channels::RedAndGreen;
    return container;
}

}  // namespace

Container parseContainer(std::string_view file) {
    requireAtMost(file.size(), INT_MAX, "bytes in an image file");
    std::string_view rest = file;
    const auto header = take<Header>(rest, "the header");
    checkShape(header);
    Container container =
        readDescriptor(slice(file, header.descriptorOffset, header.descriptorLength, "the format descriptor"),
                       header.supercompression);
    container.codebooks = slice(file, header.globalDataOffset, header.globalDataLength, "the global data");

    for (uint32_t number = 0; number < std::max(header.levelCount, 1U); ++number) {
        const auto index = take<LevelIndex>(rest, "the level index");
        const Level level{.width = std::max(header.width >> number, 1U),
                          .height = std::max(header.height >> number, 1U),
                          .bytes = slice(file, index.offset, index.length, fmt::format("mip level {}", number))};
        const uint64_t stored = container.zstd ? index.uncompressedLength : index.length;
        const uint64_t needed = uint64_t{level.blocks()} * uastcBlockBytes;
        require(container.codec != Codec::Uastc || stored == needed,
                "the KTX2 image is damaged: mip level {} has {} bytes, and {}x{} texels take {}", number, stored,
                level.width, level.height, needed);
        container.levels.push_back(level);
    }
    return container;
}

}  // namespace raygauge::ktx2
