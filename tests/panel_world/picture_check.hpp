#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "raygauge/technique.hpp"
#include "raygauge/view.hpp"

namespace raygauge::test {

struct Ray {
    glm::dvec3 origin{0.0};
    glm::dvec3 direction{0.0};

    [[nodiscard]] glm::dvec3 at(double distance) const { return origin + distance * direction; }
    [[nodiscard]] glm::dvec3 atHeight(double y) const { return at((y - origin.y) / direction.y); }
};

struct Tolerance {
    double relative = 0.002;
    double absolute = 1e-4;
    double pixels = 0.02;              ///< How far an edge may stray.
    double wrongShare = 0.0;           ///< Of the pixels.
    double wrongShareInMirrors = 0.0;  ///< Of those that show a mirror, besides.
};

/// For a picture with shadows and mirrors in it.
[[nodiscard]] Tolerance toleranceOf(Technique technique, const Settings& settings = {});

/// Through a point of the image, in pixels from its top left corner.
[[nodiscard]] Ray rayThrough(const View& view, const Image& image, glm::dvec2 point);

/// Looks straight down from this point, with +X to the right.
[[nodiscard]] View planView(const glm::dvec3& eye, float halfHeight);

[[nodiscard]] glm::dvec3 centrePixel(const Image& image);

/// For EXPECT_TRUE: every pixel lies among the values that `radiance` takes near its centre. A failure draws a map.
[[nodiscard]] testing::AssertionResult shows(const Image& image, const View& view,
                                             const std::function<glm::dvec3(const Ray&)>& radiance,
                                             const Tolerance& tolerance,
                                             const std::function<bool(const Ray&)>& seesMirror = {});

}  // namespace raygauge::test
