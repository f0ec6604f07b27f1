#include "io/codecs.hpp"

#include <png.h>
#include <stb_image.h>
#include <tinyexr.h>
#include <webp/decode.h>

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cmath>
#include <cstring>
#include <glm/vec3.hpp>
#include <memory>
#include <sstream>
#include <utility>

#include "base/require.hpp"
#include "raygauge/limits.hpp"

namespace raygauge {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF buffers and PFM files are copied as they are");

constexpr std::string_view pngMagic = "\x89PNG";

template <typename Value>
using Malloced = std::unique_ptr<Value, decltype([](void* memory) { std::free(memory); })>;

const uint8_t* dataOf(std::string_view bytes) {
    return reinterpret_cast<const uint8_t*>(bytes.data());
}

int sizeOf(std::string_view bytes) {
    requireAtMost(bytes.size(), INT_MAX, "bytes in an image file");
    return static_cast<int>(bytes.size());
}

uint64_t checkedPixels(int64_t width, int64_t height) {
    require(width > 0 && height > 0, "the image's size is {}x{}", width, height);
    require(std::max(width, height) <= int64_t{limits::imageSide},
            "the image is {}x{}, past the limit of {} pixels a side", width, height, limits::imageSide);
    return static_cast<uint64_t>(width * height);
}

template <typename Pixel>
Raster<Pixel> rasterFrom(const void* pixels, int width, int height) {
    Raster<Pixel> image;
    image.width = static_cast<uint32_t>(width);
    image.height = static_cast<uint32_t>(height);
    const auto* first = static_cast<const Pixel*>(pixels);
    image.pixels.assign(first, first + size_t{image.width} * image.height);
    return image;
}

/// Feeds stb, and notes whether it reads past the end of the file. Left alone, stb reads zeros there: it then makes up
/// pixels, or loops for ever on HDR runs of no length.
struct WatchedSource {
    std::string_view rest;
    const char* buffer = nullptr;  // what stb reads ahead into; any other read asks for exactly what it needs
    bool overrun = false;

    static int read(void* self, char* out, int size) {
        auto& source = *static_cast<WatchedSource*>(self);
        const auto count = static_cast<int>(source.rest.copy(out, static_cast<size_t>(size)));
        source.rest.remove_prefix(static_cast<size_t>(count));
        std::fill(out + count, out + size, '\n');
        if (source.buffer == nullptr) source.buffer = out;
        source.overrun |= count < size && (count == 0 || out != source.buffer);
        return source.overrun ? size : count;
    }

    static void skip(void* self, int size) {
        std::string_view& rest = static_cast<WatchedSource*>(self)->rest;
        rest.remove_prefix(std::min(rest.size(), static_cast<size_t>(size)));
    }

    static int atEnd(void* self) { return static_cast<WatchedSource*>(self)->overrun ? 1 : 0; }
};

template <typename Pixel, typename Load>
Raster<Pixel> decodeWithStb(std::string_view bytes, uint64_t declared, Load load) {
    // Deflate packs 1,032 bytes of one-bit pixels into a byte. At best, JPEG spends a bit on a block of 64.
    const uint64_t mostPixelsPerByte = bytes.starts_with(pngMagic) ? 1032 * 8 : 64 * 8;
    require(declared <= mostPixelsPerByte * bytes.size(), "the image is cut short: {} bytes cannot hold {} pixels",
            bytes.size(), declared);
    int width = 0;
    int height = 0;
    WatchedSource source{bytes};
    const stbi_io_callbacks callbacks{WatchedSource::read, WatchedSource::skip, WatchedSource::atEnd};
    const Malloced<void> pixels(load(&callbacks, &source, &width, &height, nullptr, 4));
    require(pixels != nullptr && !source.overrun, "the image is damaged or cut short");
    return rasterFrom<Pixel>(pixels.get(), width, height);
}

void requireExr(int status, const char*& message) {
    if (status == TINYEXR_SUCCESS) return;
    const std::unique_ptr<const char, decltype(&FreeEXRErrorMessage)> owned(message, FreeEXRErrorMessage);
    refuse("the OpenEXR data is damaged, or compressed other than by ZIP, PIZ or RLE ({})", owned ? owned.get() : "?");
}

std::vector<glm::vec3> withoutAlpha(const Image& image) {
    return {image.pixels.begin(), image.pixels.end()};
}

}  // namespace

std::optional<uint64_t> declaredPixels(std::string_view bytes) {
    int width = 0;
    int height = 0;
    if (WebPGetInfo(dataOf(bytes), bytes.size(), &width, &height) != 0 ||
        stbi_info_from_memory(dataOf(bytes), sizeOf(bytes), &width, &height, nullptr) != 0) {
        return checkedPixels(width, std::abs(int64_t{height}));  // a top-down BMP has a negative height
    }
    // stb does not tell the size of a PNG that is too large for it.
    if (bytes.starts_with(pngMagic) && bytes.size() >= 24) {
        const auto bigEndian = [&](size_t at) {
            int64_t value = 0;
            for (const char byte : bytes.substr(at, 4)) value = value << 8 | static_cast<uint8_t>(byte);
            return value;
        };
        return checkedPixels(bigEndian(16), bigEndian(20));
    }
    return std::nullopt;
}

Image8 decodeImage8(std::string_view bytes) {
    const std::optional<uint64_t> declared = declaredPixels(bytes);
    require(declared.has_value(), "it is damaged, or is not a PNG, JPEG, WebP, TGA or BMP image");
    if (!bytes.starts_with("RIFF")) return decodeWithStb<glm::u8vec4>(bytes, *declared, stbi_load_from_callbacks);
    int width = 0;
    int height = 0;
    const Malloced<uint8_t> pixels(WebPDecodeRGBA(dataOf(bytes), bytes.size(), &width, &height));
    require(pixels != nullptr, "the WebP image is damaged, cut short or animated");
    return rasterFrom<glm::u8vec4>(pixels.get(), width, height);
}

Image decodeHdr(std::string_view bytes) {
    const std::optional<uint64_t> declared = declaredPixels(bytes);
    require(declared && stbi_is_hdr_from_memory(dataOf(bytes), sizeOf(bytes)) != 0, "it is not a Radiance HDR image");
    return decodeWithStb<glm::vec4>(bytes, *declared, stbi_loadf_from_callbacks);
}

Image decodeExr(std::string_view bytes) {
    EXRVersion version{};
    require(ParseEXRVersionFromMemory(&version, dataOf(bytes), bytes.size()) == TINYEXR_SUCCESS,
            "it is not an OpenEXR image");
    const char* message = nullptr;
    EXRHeader header{};
    const std::unique_ptr<EXRHeader, decltype(&FreeEXRHeader)> owned(&header, FreeEXRHeader);
    requireExr(ParseEXRHeaderFromMemory(&header, &version, dataOf(bytes), bytes.size(), &message), message);
    const EXRBox2i& window = header.data_window;
    checkedPixels(int64_t{window.max_x} - window.min_x + 1, int64_t{window.max_y} - window.min_y + 1);

    float* loaded = nullptr;
    int width = 0;
    int height = 0;
    requireExr(LoadEXRFromMemory(&loaded, &width, &height, dataOf(bytes), bytes.size(), &message), message);
    const Malloced<float> pixels(loaded);
    return rasterFrom<glm::vec4>(pixels.get(), width, height);
}

Image decodePfm(std::string_view bytes) {
    std::istringstream header(std::string(bytes.substr(0, 128)));
    std::string magic;
    int64_t width = 0;
    int64_t height = 0;
    double scale = 0.0;
    header >> magic >> width >> height >> scale;
    require(header.good() && (magic == "PF" || magic == "Pf"), "it is not a PFM image");
    const size_t channels = magic == "PF" ? 3 : 1;
    const size_t needed = checkedPixels(width, height) * channels * sizeof(float);
    const size_t present = bytes.size() - static_cast<size_t>(header.tellg()) - 1;
    require(present >= needed, "the image is cut short: {} bytes of {}", present, needed);

    const char* next = bytes.data() + bytes.size() - needed;  // from the end, as the header may close with CR LF
    const auto readFloat = [&] {
        std::array<char, sizeof(float)> raw{};
        std::memcpy(raw.data(), std::exchange(next, next + raw.size()), raw.size());
        if (scale > 0.0) std::ranges::reverse(raw);
        return std::bit_cast<float>(raw);
    };
    Image image(static_cast<uint32_t>(width), static_cast<uint32_t>(height));
    for (uint32_t y = image.height; y-- > 0;) {
        for (uint32_t x = 0; x < image.width; ++x) {
            const float red = readFloat();
            image.at(x, y) = channels == 1 ? glm::vec4(red, red, red, 1) : glm::vec4{red, readFloat(), readFloat(), 1};
        }
    }
    return image;
}

std::string encodePng(const Image8& picture) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = picture.width,
                    .height = picture.height,
                    .format = PNG_FORMAT_RGBA,
                    .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.pixels.data(), 0, nullptr) == 0)
        throw Error(fmt::format("the picture cannot be encoded as a PNG: {}", image.message));
    return bytes.substr(0, size);
}

std::string encodeExr(const Image& radiance) {
    std::array<std::vector<float>, 3> planes;  // the format lists channels by name: B, G, R
    std::array<unsigned char*, 3> planeData{};
    std::array<EXRChannelInfo, 3> channels{{{.name = "B"}, {.name = "G"}, {.name = "R"}}};
    std::array<int, 3> types{TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT};
    for (int plane = 0; plane < 3; ++plane) {
        for (const glm::vec4& pixel : radiance.pixels) planes[plane].push_back(pixel[2 - plane]);
        planeData[plane] = reinterpret_cast<unsigned char*>(planes[plane].data());
    }
    const EXRImage image{.images = planeData.data(),
                         .width = static_cast<int>(radiance.width),
                         .height = static_cast<int>(radiance.height),
                         .num_channels = 3};
    const EXRHeader header{.channels = channels.data(),
                           .pixel_types = types.data(),
                           .num_channels = 3,
                           .compression_type = TINYEXR_COMPRESSIONTYPE_ZIP,
                           .requested_pixel_types = types.data()};
    unsigned char* saved = nullptr;
    const size_t size = SaveEXRImageToMemory(&image, &header, &saved, nullptr);
    const Malloced<unsigned char> bytes(saved);
    if (size == 0) throw std::bad_alloc();
    return {reinterpret_cast<const char*>(bytes.get()), size};
}

std::string encodePfm(const Image& radiance) {
    std::string bytes = fmt::format("PF\n{} {}\n-1.0\n", radiance.width, radiance.height);
    const std::vector<glm::vec3> pixels = withoutAlpha(radiance);
    for (size_t y = radiance.height; y-- > 0;) {
        bytes.append(reinterpret_cast<const char*>(&pixels[y * radiance.width]), radiance.width * sizeof(glm::vec3));
    }
    return bytes;
}

float linearFromSrgb(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

}  // namespace raygauge
