#include "tests/panel_world/picture_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

namespace raygauge::test {
namespace {

std::string text(const glm::dvec3& color) {
    return fmt::format("({:.5}, {:.5}, {:.5})", color.r, color.g, color.b);
}

bool within(const glm::dvec3& value, const Bounds& range, const Tolerance& tolerance) {
    return glm::all(glm::greaterThanEqual(value, range.min * (1 - tolerance.relative) - tolerance.absolute)) &&
           glm::all(glm::lessThanEqual(value, range.max * (1 + tolerance.relative) + tolerance.absolute));
}

Bounds valuesAround(glm::dvec2 centre, double reach, const std::function<glm::dvec3(glm::dvec2)>& valueAt) {
    constexpr int steps = 3;
    Bounds range;
    for (int y = -steps; y <= steps; ++y) {
        for (int x = -steps; x <= steps; ++x) {
            const glm::dvec3 value = valueAt(centre + glm::dvec2(x, y) * (reach / steps));
            range = {glm::min(range.min, value), glm::max(range.max, value)};
        }
    }
    return range;
}

}  // namespace

Tolerance toleranceOf(Technique technique, const Settings& settings) {
    const Choices choices = choicesOf(technique, settings);
    const bool probes = choices.usesProbes();
    Tolerance tolerance;
    // A shadow map's filter lets in a little light, or shade, where two panels touch. An edge out of place costs more.
    if (choices.shadows == Shadows::Maps || probes) {
        tolerance = {.relative = 0.01, .absolute = 0.002, .pixels = 1.0, .wrongShare = 0.004};
    }
    // A cube map sees from one point, so it can only guess at what lies behind an outline.
    if (probes) tolerance.wrongShareInMirrors = 0.25;
    if (settings.gbuffer == GBuffer::Packed) tolerance.relative += 0.015;  // its colours have eight bits
    // A device may round the film's last bit down, once for each layer that is blended.
    if (settings.film == FilmFormat::Rgba16F) tolerance.relative += 2 * 0x1p-10;
    if (settings.film == FilmFormat::R11G11B10F) tolerance.relative += 2 * 0x1p-5;
    return tolerance;
}

Ray rayThrough(const View& view, const Image& image, glm::dvec2 point) {
    const glm::dvec2 offset =
        glm::dvec2(2 * point.x - image.width, image.height - 2 * point.y) / static_cast<double>(image.height);
    const glm::dmat4& frame = view.worldFromCamera;
    if (const auto* orthographic = std::get_if<Orthographic>(&view.camera.projection)) {
        return {frame * glm::dvec4(offset * double{orthographic->halfHeight}, 0.0, 1.0), -frame[2]};
    }
    const double slope = std::tan(std::get<Perspective>(view.camera.projection).verticalFov / 2);
    return {frame[3], glm::normalize(frame * glm::dvec4(offset * slope, -1.0, 0.0))};
}

View planView(const glm::dvec3& eye, float halfHeight) {
    return lookAt(eye, eye - glm::dvec3(0, 1, 0), {.projection = Orthographic{halfHeight}});
}

glm::dvec3 centrePixel(const Image& image) {
    return image.at(image.width / 2, image.height / 2);
}

testing::AssertionResult shows(const Image& image, const View& view,
                               const std::function<glm::dvec3(const Ray&)>& radiance, const Tolerance& tolerance,
                               const std::function<bool(const Ray&)>& seesMirror) {
    const auto valueAt = [&](glm::dvec2 point) { return radiance(rayThrough(view, image, point)); };
    std::string map;
    std::string example;
    int wrong = 0;
    int mirrorPixels = 0;
    int wrongInMirrors = 0;
    for (uint32_t y = 0; y < image.height; ++y) {
        for (uint32_t x = 0; x < image.width; ++x) {
            const glm::dvec2 centre(x + 0.5, y + 0.5);
            const glm::dvec3 actual = image.at(x, y);
            const glm::dvec3 expected = valueAt(centre);
            const bool inMirror = seesMirror && seesMirror(rayThrough(view, image, centre));
            mirrorPixels += inMirror ? 1 : 0;
            if (!std::isfinite(actual.r + actual.g + actual.b))
                return testing::AssertionFailure() << fmt::format("({}, {}) is {}", x, y, text(actual));
            if (within(actual, {expected, expected}, tolerance) ||
                within(actual, valuesAround(centre, tolerance.pixels, valueAt), tolerance)) {
                map += '.';
                continue;
            }
            map += glm::length(actual) > glm::length(expected) ? '+' : '-';
            if (inMirror) ++wrongInMirrors;
            if (wrong++ == 0) example = fmt::format("({}, {}) is {}, not {}", x, y, text(actual), text(expected));
        }
        map += '\n';
    }
    const double excused = std::min<double>(wrongInMirrors, tolerance.wrongShareInMirrors * mirrorPixels);
    if (wrong - excused <= tolerance.wrongShare * static_cast<double>(image.pixels.size()))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << wrong << " pixels are too bright (+) or dark (-); " << example << "\n" << map;
}

}  // namespace raygauge::test
