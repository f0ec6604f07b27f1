#include "measure/reference_cache.hpp"

#include <cstring>

#include "base/digest.hpp"
#include "raygauge/options.hpp"
#include "scene/scene_digest.hpp"

namespace raygauge {
namespace {

/// The pixels follow it.
struct Header {
    uint64_t samples = 0;
    double noiseFlip = 0.0;
    uint32_t width = 0;
    uint32_t height = 0;
};

}  // namespace

uint64_t ReferenceCache::keyOf(const Bench& bench, const Scene& scene, const SoftRequest& request) {
    const auto& [technique, settings, time, view, exposure, samples, only] = request;
    Digest digest;
    digest.add(std::string_view(RAYGAUGE_VERSION), bench.shaderDigest, bench.device.name, bench.device.driver);
    digest.add(digestOf(scene), digestOf(view), technique, time, exposure, samples, only);
    digest.add(settings.width, settings.height);
    for (const OptionRow& option : flagOptions()) digest.add(option.format(option.get(settings)));
    return digest.value();
}

std::optional<ReferencePicture> ReferenceCache::load(uint64_t key) const {
    const std::optional<std::string> stored = files_.load(key);
    Header header;
    if (!stored || stored->size() < sizeof(header)) return std::nullopt;
    std::memcpy(&header, stored->data(), sizeof(header));
    const std::string_view pixels = std::string_view(*stored).substr(sizeof(header));
    if (pixels.size() != uint64_t{header.width} * header.height * sizeof(glm::vec4)) return std::nullopt;

    ReferencePicture picture{Image(header.width, header.height),
                             {ReferenceKind::Soft, static_cast<uint32_t>(header.samples), header.noiseFlip}};
    std::memcpy(static_cast<void*>(picture.image.pixels.data()), pixels.data(), pixels.size());
    return picture;
}

void ReferenceCache::save(uint64_t key, const ReferencePicture& picture) const {
    const Image& image = picture.image;
    const std::string_view pixels(reinterpret_cast<const char*>(image.pixels.data()),
                                  std::span(image.pixels).size_bytes());
    const Header header{picture.info.samples, picture.info.noiseFlip, image.width, image.height};
    files_.save(key, std::string(reinterpret_cast<const char*>(&header), sizeof(header)).append(pixels));
}

}  // namespace raygauge
