#include "io/image_queue.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "io/codecs.hpp"
#include "raygauge/limits.hpp"
#include "scene/texture_slots.hpp"

namespace raygauge {

uint32_t ImageQueue::add(std::string place, std::string fileBytes) {
    const std::optional<uint64_t> pixels = declaredPixels(fileBytes);
    if (!pixels) refuse("it is damaged, or is not a PNG, JPEG or WebP image");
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

    std::vector<Image8> images(entries_.size());
    parallelFor(entries_.size(), [&](size_t job) {
        Entry& entry = entries_[largestFirst[job]];
        if (entry.recipe) return;
        const std::string bytes = std::move(entry.fileBytes);
        images[largestFirst[job]] = within(entry.place, [&] { return decodeImage8(bytes); });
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
            }
            texture->image = *index;
        }
    }
}

}  // namespace raygauge
