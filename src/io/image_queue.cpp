#include "io/image_queue.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "io/codecs.hpp"
#include "io/ktx2/container.hpp"
#include "io/ktx2/image.hpp"
#include "raygauge/limits.hpp"
#include "scene/texture_slots.hpp"

namespace raygauge {

uint32_t ImageQueue::add(std::string place, std::string fileBytes) {
    if (ktx2::isKtx2(fileBytes)) {
        const std::vector<ktx2::Level> levels = ktx2::parseContainer(fileBytes).levels;
        const uint64_t pixels = uint64_t{levels[0].width} * levels[0].height;
        return push({.place = std::move(place),
                     .fileBytes = std::move(fileBytes),
                     .pixels = pixels,
                     .lacksCompressedMips = levels.size() == 1 && pixels > 1});
    }
    const std::optional<uint64_t> pixels = declaredPixels(fileBytes);
    if (!pixels) refuse("it is damaged, or is not a PNG, JPEG, WebP or KTX2 image");
    return push({.place = std::move(place), .fileBytes = std::move(fileBytes), .pixels = *pixels});
}

uint32_t ImageQueue::derive(uint32_t like, Recipe recipe) {
    return push({.recipe = std::move(recipe), .pixels = entries_[like].pixels});
}

uint32_t ImageQueue::push(Entry entry) {
    requireAtMost(entries_.size() + 1, limits::images, "images");
    requireAtMost(pixels_ += entry.pixels, limits::texels, "texels");
    entries_.push_back(std::move(entry));
    return static_cast<uint32_t>(entries_.size() - 1);
}

void ImageQueue::decodeInto(Scene& scene) && {
    std::vector<size_t> largestFirst(entries_.size());  // so that no core is left with a large one at the end
    std::iota(largestFirst.begin(), largestFirst.end(), size_t{0});
    std::ranges::sort(largestFirst,
                      [&](size_t a, size_t b) { return entries_[a].fileBytes.size() > entries_[b].fileBytes.size(); });

    std::vector<bool> isNormalMap(entries_.size());
    for (const Material& material : scene.materials) {
        if (material.normalTexture) isNormalMap[material.normalTexture->image] = true;
    }

    std::vector<Image8> images(entries_.size());
    std::vector<std::shared_ptr<const CompressedImage>> compressed(entries_.size());
    parallelFor(entries_.size(), [&](size_t job) {
        const size_t index = largestFirst[job];
        if (entries_[index].recipe) return;
        std::string bytes = std::move(entries_[index].fileBytes);
        within(entries_[index].place, [&] {
            if (ktx2::isKtx2(bytes)) {
                ktx2::DecodedImage decoded = ktx2::decodeImage(std::move(bytes), isNormalMap[index]);
                images[index] = std::move(decoded.pixels);
                compressed[index] = std::move(decoded.compressed);
            } else {
                images[index] = decodeImage8(bytes);
            }
        });
    });
    parallelFor(entries_.size(), [&](size_t index) {
        if (entries_[index].recipe) images[index] = entries_[index].recipe(images);
    });

    std::vector<std::optional<uint32_t>> kept(images.size());
    for (Material& material : scene.materials) {
        for (const TextureSlot& slot : textureSlots) {
            std::optional<Texture>& texture = material.*slot.member;
            if (!texture) continue;
            std::optional<uint32_t>& index = kept[texture->image];
            if (!index) {
                index = static_cast<uint32_t>(scene.images.size());
                scene.images.push_back(std::move(images[texture->image]));
                scene.compressedImages.push_back(compressed[texture->image]);
            }
            texture->image = *index;
        }
    }
}

}  // namespace raygauge
