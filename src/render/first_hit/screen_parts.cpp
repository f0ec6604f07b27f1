#include "render/first_hit/screen_parts.hpp"

#include "render/bands.hpp"

namespace raygauge {
namespace {

// Across its longer side.
std::array<vk::Rect2D, 2> halvesOf(const vk::Rect2D& area) {
    const bool wide = area.extent.width > area.extent.height;
    const auto length = wide ? &vk::Extent2D::width : &vk::Extent2D::height;
    const auto start = wide ? &vk::Offset2D::x : &vk::Offset2D::y;
    const auto half = static_cast<uint32_t>(gpu::alignUp(area.extent.*length / 2, cutAlignment));
    std::array halves{area, area};
    halves[0].extent.*length = half;
    halves[1].extent.*length -= half;
    halves[1].offset.*start += static_cast<int32_t>(half);
    return halves;
}

}  // namespace

RasterView cropped(const RasterView& view, const vk::Rect2D& area) {
    const glm::vec2 size(area.extent.width, area.extent.height);
    const glm::vec2 center = glm::vec2(area.offset.x, area.offset.y) + 0.5F * size;
    const glm::vec2 whole(view.size);
    glm::mat4 crop(1.0F);
    crop[0].x = whole.x / size.x;
    crop[1].y = whole.y / size.y;
    crop[3] = glm::vec4((whole - 2.0F * center) / size, 0.0F, 1.0F);
    const glm::mat4 clipFromWorld = crop * view.clipFromWorld;
    return {clipFromWorld, Frustum(clipFromWorld), glm::uvec2(size), view.lodError};
}

void drawInParts(gpu::Commands& commands, const vk::Rect2D& area,
                 const std::function<uint64_t(const vk::Rect2D&)>& cull,
                 const std::function<void(const vk::Rect2D&)>& draw) {
    const uint64_t most = commands.device().capabilities().mostTrianglesInPass.value_or(UINT64_MAX);
    for (std::vector left{area}; !left.empty();) {
        const vk::Rect2D part = left.back();
        left.pop_back();
        if (cull(part) > most && std::max(part.extent.width, part.extent.height) > cutAlignment) {
            std::ranges::copy(halvesOf(part), std::back_inserter(left));
            continue;
        }
        draw(part);
        if (!left.empty()) commands.barrier(gpu::Use::Anything, gpu::Use::Anything);
    }
}

}  // namespace raygauge
