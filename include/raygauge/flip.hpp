#pragma once

#include <glm/vec3.hpp>
#include <optional>

#include "raygauge/image.hpp"

namespace raygauge {

/// A 4K monitor, 0.7 m wide, seen from 0.7 m.
inline constexpr float defaultPixelsPerDegree = 67.0206F;

/// How different each pixel looks: 0 for not at all, 1 for as much as can be.
using ErrorMap = Raster<float>;

/// LDR-FLIP (Andersson et al. 2020) against one sRGB picture, which is analysed once for any number of tests.
class FlipReference {
public:
    explicit FlipReference(const Image8& reference, float pixelsPerDegree = defaultPixelsPerDegree);

    /// Ignores alpha. Throws InputError when the sizes differ.
    [[nodiscard]] ErrorMap errorOf(const Image8& test) const;

    /// What an observer makes of one pixel.
    struct Appearance {
        glm::vec3 color{0.0F};  ///< CIELAB, with the Hunt effect.
        float edge = 0.0F;
        float point = 0.0F;
    };

private:
    float pixelsPerDegree_;
    Raster<Appearance> appearance_;
};

struct ImageError {
    double mean = 0.0;
    double p99 = 0.0;
    std::optional<double> reflective;  ///< The mean over mirrors and glass, if any are in view.
    /// For a technique with history, whose other figures are those on arrival: the mean once nothing moves any more,
    std::optional<double> still;
    /// and the mean between two frames in a row at that time.
    std::optional<double> flicker;
};

[[nodiscard]] double mean(const ErrorMap& errors);

/// From black for no error, through blue, red and yellow, to white.
[[nodiscard]] Image8 heatMap(const ErrorMap& errors);

struct GradedImage {
    Image8 picture;
    ErrorMap errors;
    ImageError error;
};

/// Grades rendered images against a rendered reference, all at one exposure.
class ImageGrader {
public:
    ImageGrader(const Image& reference, float exposure);

    [[nodiscard]] GradedImage grade(const Image& image) const;
    [[nodiscard]] const Image8& referencePicture() const { return picture_; }
    [[nodiscard]] float exposure() const { return exposure_; }

private:
    float exposure_;
    Image8 picture_;
    FlipReference flip_;
    Raster<float> reflectiveShare_;
};

}  // namespace raygauge
