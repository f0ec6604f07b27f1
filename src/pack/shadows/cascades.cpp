#include "pack/shadows/cascades.hpp"

#include <glm/matrix.hpp>

namespace raygauge {
namespace {

constexpr double ratio = 3.0;
constexpr double finestWidth = 24.0;  // in metres, at most
constexpr double fewestCascades = 3;
constexpr double mostCascades = 8;  // a ninth would have texels smaller than a float can tell apart across the scene

// As shares of a half width. A map's side is a power of two, so a step is a whole number of texels.
constexpr double step = 1.0 / 4;
constexpr double widestStep = 1.0 / 16;
constexpr double border = 1.0 / 64;

glm::dvec2 snap(const glm::dvec2& point, double spacing) {
    return glm::round(point / spacing) * spacing;
}

// To one of eight lengths in each doubling, so that it stays the same while things move about.
double roundUp(double length) {
    return std::exp2(std::ceil(8.0 * std::log2(length)) / 8.0);
}

// The depth at which a ball holds most of the view from `start` on: touching the view's rim there, or else where the
// view has grown as wide as the ball.
double ballDepth(const Sight& sight, double start, double radius) {
    const double rim = sight.halfDiagonal(start);
    const double widening = sight.halfDiagonal(start + 1.0) - rim;
    const double touching = std::sqrt(radius * radius - rim * rim);
    return start + (rim + widening * touching > radius ? (radius - rim) / widening : touching);
}

}  // namespace

uint32_t Cascades::countFor(const Box& scene) {
    const double finer = std::ceil(std::log(std::max(scene.diagonal() / finestWidth, 1.0)) / std::log(ratio));
    return static_cast<uint32_t>(std::clamp(1.0 + finer, fewestCascades, mostCascades));
}

Cascades::Cascades(const glm::dvec3& direction, const Box& scene, const glm::dvec3& origin)
    : direction_(direction),
      lightFromWorld_(lensFromWorld(direction)),
      scene_(scene.empty() ? Box{glm::vec3(0.0F), glm::vec3(0.0F)} : scene),
      origin_(origin) {
    const glm::dvec3 middle = lightFromWorld_ * (glm::dvec3(scene_.center()) + origin);
    const glm::dvec3 reach(scene_.transformed(glm::mat4(lightFromWorld_)).halfExtent());
    const double size = roundUp(std::max(double{scene_.diagonal()}, 1e-6));
    halfWidth_ = roundUp(std::max({reach.x, reach.y, 1e-5 * size}) / (1.0 - widestStep / 2 - border));
    center_ = snap(middle, widestStep * halfWidth_);
    const double slab = size / 8;
    top_ = (std::ceil((middle.z + reach.z) / slab) + 1.0) * slab;
    bottom_ = (std::floor((middle.z - reach.z) / slab) - 1.0) * slab;
}

std::optional<ShadowLens> Cascades::finer(uint32_t steps, const Sight& sight) const {
    const double halfWidth = halfWidth_ / std::pow(ratio, steps);
    const double radius = halfWidth * (1.0 - step / 2 - border);
    const double start = std::max(glm::dot(glm::dvec3(scene_.center()) - sight.eye(), sight.forward()) -
                                      glm::dot(glm::dvec3(scene_.halfExtent()), glm::abs(sight.forward())),
                                  0.0);
    if (sight.halfDiagonal(start) >= radius) return std::nullopt;

    const glm::dvec2 ahead(lightFromWorld_ *
                           (sight.eye() + ballDepth(sight, start, radius) * sight.forward() + origin_));
    const double play = halfWidth_ - radius;  // there is nothing to see beyond the widest
    return lens(snap(glm::clamp(ahead, center_ - play, center_ + play), step * halfWidth), halfWidth);
}

ShadowLens Cascades::lens(const glm::dvec2& center, double halfWidth) const {
    return {.position = glm::transpose(lightFromWorld_) * glm::dvec3(center, top_) - origin_,
            .direction = direction_,
            .halfWidth = halfWidth,
            .range = top_ - bottom_,
            .orthographic = true};
}

}  // namespace raygauge
