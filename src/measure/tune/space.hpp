#pragma once

#include <map>
#include <optional>
#include <random>
#include <vector>

#include "raygauge/tune.hpp"

namespace raygauge {

/// A technique, as an index into each dimension's values.
using Point = std::vector<uint8_t>;

struct Dimension {
    const OptionRow* option = nullptr;
    std::vector<Value> values;
    uint8_t usual = 0;  ///< Stands wherever the option makes no difference.
    bool fixed = false;

    /// From 0 for the same value to 1 for another word, or the other end of a row of numbers.
    [[nodiscard]] double distance(uint8_t a, uint8_t b) const;
};

/// Every technique that the search may try: a dimension for the tracer, then one for each row of overrideOptions().
/// Points that draw alike have one canonical form, so that nothing is tried twice under two spellings.
class Space {
public:
    /// `defaults` has what the device chooses filled in. Throws InputError if nothing can be drawn with `fixed`.
    Space(const Bench& bench, const SceneTraits& scene, const Settings& defaults, std::span<const Field> fixed);

    [[nodiscard]] std::span<const Dimension> dimensions() const { return dimensions_; }
    /// Under the preset that needs the fewest overrides.
    [[nodiscard]] Candidate candidateAt(const Point& point) const;

    // All of these give canonical points that can be drawn.

    /// The four presets, as far as the fixed options leave them distinct. Never empty.
    [[nodiscard]] const std::vector<Point>& presets() const { return presets_; }
    /// The mixes of soft effects that games ship, as far as the fixed options leave them distinct from the presets.
    [[nodiscard]] std::vector<Point> shippedMixes() const;
    /// Those that differ in one option.
    [[nodiscard]] std::vector<Point> neighbours(const Point& point) const;
    /// With so many options set at random. None if that cannot be drawn.
    [[nodiscard]] std::optional<Point> mutated(Point point, size_t changes, std::mt19937& random) const;

    [[nodiscard]] std::vector<SearchedOption> searched() const;
    /// The options that were left out because they cannot matter in the scene.
    [[nodiscard]] const std::vector<std::string>& idle() const { return idle_; }

private:
    void addTracer(const Bench& bench, std::span<const Field> fixed);
    void addOption(const OptionRow& option, std::span<const Field> fixed);
    void dropIdleValues();
    void findPresets();

    /// With the fixed options in place of the technique's own.
    [[nodiscard]] Point pointOf(const Candidate& candidate) const;
    [[nodiscard]] Settings settingsAt(const Point& point) const;
    /// One with the point's tracer, or the raster preset if it traces no rays.
    [[nodiscard]] Technique presetAt(const Point& point, const Settings& settings) const;
    [[nodiscard]] Point withoutIdleValues(Point point) const;
    [[nodiscard]] const std::optional<Point>& canonical(const Point& point) const;

    SceneTraits scene_;
    Settings defaults_;
    std::vector<Dimension> dimensions_;
    std::vector<size_t> free_;  // the dimensions with more than one value
    std::vector<Point> presets_;
    std::vector<std::string> idle_;
    mutable std::map<Point, std::optional<Point>> canonical_;
};

}  // namespace raygauge
