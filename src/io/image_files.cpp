#include <algorithm>
#include <array>

#include "base/require.hpp"
#include "io/codecs.hpp"
#include "io/disk.hpp"
#include "raygauge/files.hpp"

namespace raygauge {
namespace {

Image radianceFromSrgb(const Image8& picture) {
    std::array<float, 256> linear{};
    for (size_t code = 0; code < linear.size(); ++code) linear[code] = linearFromSrgb(static_cast<float>(code) / 255);
    Image image(picture.width, picture.height);
    std::ranges::transform(picture.pixels, image.pixels.begin(), [&](glm::u8vec4 pixel) {
        return glm::vec4(linear[pixel.r], linear[pixel.g], linear[pixel.b], static_cast<float>(pixel.a) / 255);
    });
    return image;
}

template <typename Pixel>
void requireWritable(const std::filesystem::path& file, const Raster<Pixel>& image) {
    if (image.pixels.empty() || image.pixels.size() != size_t{image.width} * image.height) {
        throw OutputError(fmt::format("cannot write {}: a {}x{} image has {} pixels", file.string(), image.width,
                                      image.height, image.pixels.size()));
    }
}

}  // namespace

Image8 loadImage8(const std::filesystem::path& file) {
    return within(file.string(), [&] { return decodeImage8(readFile(file)); });
}

Image loadImage(const std::filesystem::path& file) {
    return within(file.string(), [&] {
        const std::string bytes = readFile(file);
        const std::string extension = extensionOf(file);
        if (extension == ".pfm") return decodePfm(bytes);
        if (extension == ".exr") return decodeExr(bytes);
        if (extension == ".hdr") return decodeHdr(bytes);
        return radianceFromSrgb(decodeImage8(bytes));
    });
}

void saveImage(const std::filesystem::path& file, const Image& radiance, float exposure) {
    requireWritable(file, radiance);
    const std::string extension = extensionOf(file);
    if (extension == ".png") {
        savePng(file, toneMap(radiance, exposure));
    } else if (extension == ".exr") {
        saveFile(file, encodeExr(radiance));
    } else if (extension == ".pfm") {
        saveFile(file, encodePfm(radiance));
    } else {
        throw OutputError(fmt::format("cannot write {}: the name must end in .png, .exr or .pfm", file.string()));
    }
}

void savePng(const std::filesystem::path& file, const Image8& picture) {
    requireWritable(file, picture);
    saveFile(file, encodePng(picture));
}

}  // namespace raygauge
