#include "pack/mips.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>

namespace raygauge {
namespace {

class Transfer {
public:
    explicit Transfer(bool srgb) {
        for (size_t code = 0; code < linear_.size(); ++code) {
            const glm::vec3 value(static_cast<float>(code) / 255.0F);
            linear_[code] = (srgb ? glm::convertSRGBToLinear(value) : value).r;
        }
        for (size_t step = 0; step < code_.size(); ++step) {
            const glm::vec3 value(static_cast<float>(step) / steps);
            code_[step] = static_cast<uint8_t>(std::lround((srgb ? glm::convertLinearToSRGB(value) : value).r * 255));
        }
    }

    [[nodiscard]] glm::vec4 decode(glm::u8vec4 c) const { return {linear_[c.r], linear_[c.g], linear_[c.b], c.a}; }

    [[nodiscard]] glm::u8vec4 encode(const glm::vec4& value) const {
        const glm::uvec4 step(value * glm::vec4(steps, steps, steps, 1.0F) + 0.5F);
        return {code_[step.r], code_[step.g], code_[step.b], step.a};
    }

private:
    static constexpr uint32_t steps = 8191;  // enough to tell the darkest sRGB codes apart
    std::array<float, 256> linear_{};
    std::array<uint8_t, steps + 1> code_{};
};

// The weights of the source texels from 2 * target on. Along an odd side a texel covers a little more than two.
struct Footprint {
    std::array<float, 3> weights;
    uint32_t count;
};

Footprint footprint(uint32_t target, uint32_t sourceSize) {
    if (sourceSize == 1) return {{1.0F}, 1};
    if (sourceSize % 2 == 0) return {{0.5F, 0.5F}, 2};
    const auto share = [&](uint32_t part) { return static_cast<float>(part) / static_cast<float>(sourceSize); };
    return {{share(sourceSize / 2 - target), share(sourceSize / 2), share(target + 1)}, 3};
}

Image8 halve(const Image8& source, const Transfer& transfer) {
    Image8 half(std::max(source.width / 2, 1U), std::max(source.height / 2, 1U));
    for (uint32_t y = 0; y < half.height; ++y) {
        const Footprint rows = footprint(y, source.height);
        for (uint32_t x = 0; x < half.width; ++x) {
            const Footprint columns = footprint(x, source.width);
            glm::vec4 sum(0.0F);
            for (uint32_t j = 0; j < rows.count; ++j) {
                for (uint32_t i = 0; i < columns.count; ++i) {
                    sum += rows.weights[j] * columns.weights[i] * transfer.decode(source.at(2 * x + i, 2 * y + j));
                }
            }
            half.at(x, y) = transfer.encode(sum);
        }
    }
    return half;
}

}  // namespace

std::vector<Image8> smallerMipLevels(const Image8& image, bool srgb) {
    static const Transfer srgbTransfer(true);
    static const Transfer linearTransfer(false);
    std::vector<Image8> levels;
    for (const Image8* level = &image; level->pixels.size() > 1; level = &levels.back()) {
        levels.push_back(halve(*level, srgb ? srgbTransfer : linearTransfer));
    }
    return levels;
}

}  // namespace raygauge
