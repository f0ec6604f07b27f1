#pragma once

#include "raygauge/view.hpp"
#include "scene/assemble.hpp"
#include "scene/shapes.hpp"
#include "tests/support/technique_test.hpp"

// A row of square cards that face +Z, each with a case of its own, so that one renderer checks many cases.
namespace raygauge::test {

inline constexpr uint32_t cardPixels = 16;

/// A card of one metre about the origin.
inline Primitive card() {
    return shapes::quad({0, 0, 0}, {0.5F, 0, 0}, {0, 0.5F, 0});
}

/// Card `index` stands this far along X, so that the cards touch.
inline Node cardNode(uint32_t index) {
    return {.transform = {.translation = {index, 0, 0}}};
}

class CardRow : public TechniqueTest {
protected:
    /// A flat view of this many cards. Card `index` fills the pixels from index * cardPixels on.
    static View viewOfCards(uint32_t cards) {
        const double middle = (cards - 1) / 2.0;
        return lookAt({middle, 0, 4}, {middle, 0, 0}, {.projection = Orthographic{0.5F}});
    }

    static std::unique_ptr<Renderer> rendererForCards(const PreparedScene& scene, uint32_t cards) {
        Settings settings = testSettings;
        settings.width = cards * cardPixels;
        settings.height = cardPixels;
        return sharedDevice().createRenderer(GetParam(), scene, settings);
    }

    static Image drawCards(Scene scene, uint32_t cards) {
        const PreparedScene prepared(std::move(scene));
        return rendererForCards(prepared, cards)->render(Pose(prepared.scene()), viewOfCards(cards));
    }

    /// For EXPECT_TRUE: the card has this colour everywhere, but for its outermost pixels.
    static testing::AssertionResult cardIs(const Image& image, uint32_t index, const glm::vec3& color,
                                           float tolerance = 0.01F) {
        for (uint32_t y = 1; y + 1 < cardPixels; ++y) {
            for (uint32_t x = 1; x + 1 < cardPixels; ++x) {
                const glm::vec3 pixel = image.at(index * cardPixels + x, y);
                if (glm::distance(pixel, color) <= tolerance) continue;
                return testing::AssertionFailure() << "card " << index << " is (" << pixel.r << ", " << pixel.g << ", "
                                                   << pixel.b << ") at " << x << ", " << y;
            }
        }
        return testing::AssertionSuccess();
    }
};

}  // namespace raygauge::test
