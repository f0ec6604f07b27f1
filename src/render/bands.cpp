#include "render/bands.hpp"

#include "shaders/layout.h"

namespace raygauge {
namespace {

// Watchdogs allow a second or two, which leaves room for a view ten times as dear as the last.
constexpr double bandMs = 100.0;
constexpr uint32_t untimedBandPixels = 1U << 18;

}  // namespace

Bands::Bands(vk::Extent2D size) : size_(size), count_(1 + size.width * size.height / untimedBandPixels) {}

void Bands::pace(double sampleMs) {
    count_ = 1 + static_cast<uint32_t>(std::min<double>(sampleMs / bandMs, size_.height));
}

std::vector<vk::Rect2D> Bands::areas() const {
    const auto rows = static_cast<uint32_t>(gpu::alignUp((size_.height + count_ - 1) / count_, cutAlignment));
    std::vector<vk::Rect2D> bands;
    for (uint32_t top = 0; top < size_.height; top += rows) {
        bands.push_back({{0, static_cast<int32_t>(top)}, {size_.width, std::min(rows, size_.height - top)}});
    }
    return bands;
}

void Bands::forEach(gpu::Commands& commands, const std::function<void(const vk::Rect2D&)>& record) const {
    for (const vk::Rect2D& band : areas()) {
        if (band.offset.y > 0) {
            commands.split();
            commands.barrier(gpu::Use::Anything, gpu::Use::Anything);
        }
        record(band);
    }
}

void forEachDispatch(gpu::Commands& commands, const Bands& bands, std::optional<uint32_t> tracedPixels,
                     const std::function<void(const vk::Rect2D&)>& record) {
    if (!tracedPixels) {
        bands.forEach(commands, record);
        return;
    }
    const auto recordPlaces = [&](uint32_t places) {
        bands.forEach(commands, [&](const vk::Rect2D& band) {
            for (int place = 0; place < 4; ++place) {
                if ((places >> place & 1U) == 0) continue;
                record({{place % 2, band.offset.y + place / 2},
                        {(band.extent.width + 1) / 2, (band.extent.height + 1) / 2}});
            }
        });
    };
    recordPlaces(*tracedPixels);
    commands.barrier(gpu::Use::Storage, gpu::Use::Storage);
    recordPlaces(~*tracedPixels);
}

void dispatchTiles(const gpu::Commands& commands, vk::Extent2D area) {
    const auto tiles = [](uint32_t pixels) { return (pixels + shader::tileSide - 1) / shader::tileSide; };
    commands->dispatch(tiles(area.width), tiles(area.height), 1);
}

}  // namespace raygauge
