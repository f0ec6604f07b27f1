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

/// Calls visit(x, y, share) on the texels of `source` under one texel of the next smaller level.
template <typename Visit>
void forEachCovered(const Image8& source, uint32_t x, uint32_t y, const Visit& visit) {
    const Footprint rows = footprint(y, source.height);
    const Footprint columns = footprint(x, source.width);
    for (uint32_t j = 0; j < rows.count; ++j) {
        for (uint32_t i = 0; i < columns.count; ++i) visit(2 * x + i, 2 * y + j, rows.weights[j] * columns.weights[i]);
    }
}

Image8 halve(const Image8& source, const Transfer& transfer) {
    Image8 half(std::max(source.width / 2, 1U), std::max(source.height / 2, 1U));
    for (uint32_t y = 0; y < half.height; ++y) {
        for (uint32_t x = 0; x < half.width; ++x) {
            glm::vec4 sum(0.0F);
            forEachCovered(source, x, y, [&](uint32_t u, uint32_t v, float share) {
                sum += share * transfer.decode(source.at(u, v));
            });
            half.at(x, y) = transfer.encode(sum);
        }
    }
    return half;
}

struct WeightedSum {
    glm::vec4 values{0.0F};
    float weight = 0.0F;

    void add(const glm::vec4& value, float share) {
        values += share * value;
        weight += share;
    }
};

/// A mip level that knows which of its texels are seen. Halving and then dilating is the pull-push algorithm.
class MaskedLevel {
public:
    MaskedLevel(Image8 image, TexelVisibility visibility, const Transfer& transfer, AlphaChannel alpha)
        : image_(std::move(image)), visibility_(std::move(visibility)), transfer_(&transfer), alpha_(alpha) {}

    [[nodiscard]] bool isSmallest() const { return image_.pixels.size() == 1; }
    [[nodiscard]] Image8 image() && { return std::move(image_); }

    [[nodiscard]] MaskedLevel halved() const {
        Image8 plain = halve(image_, *transfer_);
        TexelVisibility unseen(plain.width, plain.height);
        MaskedLevel half(std::move(plain), std::move(unseen), *transfer_, alpha_);
        for (uint32_t y = 0; y < half.image_.height; ++y) {
            for (uint32_t x = 0; x < half.image_.width; ++x) {
                WeightedSum sum;
                forEachCovered(image_, x, y, [&](uint32_t u, uint32_t v, float share) { add(sum, u, v, share); });
                half.visibility_.at(x, y) = sum.weight;
                if (sum.weight > 0.0F) half.paint(x, y, meanOf(sum));
            }
        }
        return half;
    }

    /// Paints each unseen texel from its seen neighbours, or else from the smaller level, which is already dilated.
    void dilate(const MaskedLevel& smaller) {
        const Image8& coarse = smaller.image_;
        for (uint32_t y = 0; y < image_.height; ++y) {
            for (uint32_t x = 0; x < image_.width; ++x) {
                if (visibility_.at(x, y) > 0.0F) continue;
                WeightedSum sum = neighbours(x, y, Edges::Stop);
                const bool onEdge = x == 0 || y == 0 || x + 1 == image_.width || y + 1 == image_.height;
                if (sum.weight == 0.0F && onEdge) sum = neighbours(x, y, Edges::Wrap);
                const glm::u8vec4 inherited =
                    coarse.at(std::min(x / 2, coarse.width - 1), std::min(y / 2, coarse.height - 1));
                paint(x, y, sum.weight > 0.0F ? meanOf(sum) : inherited);
            }
        }
    }

private:
    enum class Edges : uint8_t { Stop, Wrap };

    [[nodiscard]] WeightedSum neighbours(uint32_t x, uint32_t y, Edges edges) const {
        const auto step = [&](uint32_t from, int by, uint32_t size) {
            const uint32_t to = from + by;
            if (to < size) return to;
            return edges == Edges::Wrap ? (to + size) % size : from;
        };
        WeightedSum sum;
        for (int down = -1; down <= 1; ++down) {
            for (int right = -1; right <= 1; ++right) {
                add(sum, step(x, right, image_.width), step(y, down, image_.height), 1.0F);
            }
        }
        return sum;
    }

    void add(WeightedSum& sum, uint32_t x, uint32_t y, float share) const {
        const float seen = visibility_.at(x, y);
        if (seen > 0.0F) sum.add(transfer_->decode(image_.at(x, y)), share * seen);
    }

    [[nodiscard]] glm::u8vec4 meanOf(const WeightedSum& sum) const {
        return transfer_->encode(sum.values / sum.weight);
    }

    void paint(uint32_t x, uint32_t y, glm::u8vec4 color) {
        glm::u8vec4& texel = image_.at(x, y);
        if (alpha_ == AlphaChannel::Opacity) color.a = texel.a;
        texel = color;
    }

    Image8 image_;
    TexelVisibility visibility_;
    const Transfer* transfer_;
    AlphaChannel alpha_;
};

const Transfer& transferFor(bool srgb) {
    static const Transfer srgbTransfer(true);
    static const Transfer linearTransfer(false);
    return srgb ? srgbTransfer : linearTransfer;
}

}  // namespace

std::vector<Image8> smallerMipLevels(const Image8& image, bool srgb) {
    std::vector<Image8> levels;
    for (const Image8* level = &image; level->pixels.size() > 1; level = &levels.back()) {
        levels.push_back(halve(*level, transferFor(srgb)));
    }
    return levels;
}

std::vector<Image8> dilatedMipLevels(const Image8& image, bool srgb, TexelVisibility visibility, AlphaChannel alpha) {
    std::vector<MaskedLevel> pyramid;
    pyramid.emplace_back(image, std::move(visibility), transferFor(srgb), alpha);
    while (!pyramid.back().isSmallest()) pyramid.push_back(pyramid.back().halved());
    for (size_t level = pyramid.size() - 1; level-- > 0;) pyramid[level].dilate(pyramid[level + 1]);

    std::vector<Image8> levels;
    levels.reserve(pyramid.size());
    for (MaskedLevel& level : pyramid) levels.push_back(std::move(level).image());
    return levels;
}

}  // namespace raygauge
