#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "raygauge/settings.hpp"
#include "raygauge/technique.hpp"
#include "raygauge/value.hpp"

// The fields of Settings as a table, which flags, config files, overrides, reports and the viewer all read.
namespace raygauge {

/// A view option says what is looked at, so the reference follows it. A rendering option says how that is drawn.
enum class OptionKind : uint8_t { View, Rendering };

/// Where an option is given: as a flag or config key for every technique of a run, or as `+name=value` after one.
enum class Given : uint8_t { EitherWay, AsFlag, AsOverride };

struct WordValues {
    std::span<const std::string_view> words;
};

struct CountValues {
    uint32_t least = 0;
    uint32_t most = 0;
};

struct NumberValues {
    double least = 0.0;
    double most = 0.0;
};

/// What a scene holds, as far as that decides which options can make a difference to it.
struct SceneTraits {
    float leastRoughness = 2.0F;  ///< Of the surfaces that reflect at all. Above 1 if none does.
    bool seeThrough = false;      ///< It has glass, or a BLEND surface.
    bool cutOuts = false;
    bool moves = false;
    uint32_t lights = 0;
    uint32_t rangedLights = 0;
    uint64_t triangles = 0;
};

/// One row of the table. Its Value is a word, a count or a number, or nothing where `unsetWord` allows that.
struct OptionRow {
    std::string_view name;
    std::string_view help;  ///< A phrase, without the default.
    std::variant<WordValues, CountValues, NumberValues> values;
    std::string_view unsetWord;    ///< How to type that it has no value, such as "auto". Empty if it must have one.
    std::string_view placeholder;  ///< Stands for a count or a number in the help.
    OptionKind kind = OptionKind::Rendering;
    Given given = Given::EitherWay;
    bool raisesReference = false;  ///< More is closer to the truth, so the reference takes a value above the default.
    std::optional<Effect> effect;  ///< The one that it is a way to draw, and whose error it counts towards.

    /// Whether the option makes any difference to a technique with these choices.
    std::function<bool(Technique preset, const Choices& choices)> reaches;
    std::function<Value(const Settings&)> get;
    /// Throws InputError, naming the valid values, for any other.
    std::function<void(Settings&, const Value&)> set;

    /// The values that `tune` tries beside the default, as typed, with commas between them.
    /// Left empty, it tries all of an option's words, and leaves a count or a number alone.
    std::string_view tried;
    /// Whether the option can make a difference to such a scene. Null if it always can.
    bool (*matters)(const SceneTraits& scene, const Settings& settings) = nullptr;
    /// What `tune` takes where it cannot, if the default would cost time or memory even so.
    std::string_view idleValue;

    /// Whether the other options leave it anything to do. Null if they always do.
    bool (*hasWork)(const Choices& choices, const Settings& settings) = nullptr;
    bool filtersEffects = false;  ///< It counts towards the error of each effect that it filters.

    /// Both `reaches` and `hasWork`.
    [[nodiscard]] bool affects(Technique preset, const Settings& settings) const;
    /// Throws InputError, naming the valid values, for text that is none of them.
    [[nodiscard]] Value parse(std::string_view text) const;
    /// As it would be typed, so that parse gives the same value again.
    [[nodiscard]] std::string format(const Value& value) const;
    /// The name with `_` for `-`, as reports have it.
    [[nodiscard]] std::string key() const;
};

/// The rows that can be flags, in the order of the help.
[[nodiscard]] std::span<const OptionRow> flagOptions();
/// The rows that can follow a preset.
[[nodiscard]] std::span<const OptionRow> overrideOptions();

/// Takes `_` for `-`, and any letter case. Throws InputError, listing the valid names, for any other.
[[nodiscard]] const OptionRow& overrideOption(std::string_view name);

/// The value of each of overrideOptions(), by key, with the preset's choices filled in.
[[nodiscard]] std::vector<Field> settingsInEffect(Technique preset, Settings settings);

/// Sets each of the options that has a field under its key. Fields come from stored reports, which another version may
/// have written, so one with an unknown key or value is passed over.
[[nodiscard]] Settings settingsFromFields(std::span<const OptionRow> options, std::span<const Field> fields);

/// What the reference is drawn with: the same view, and of the rendering options only those that improve it.
[[nodiscard]] Settings referenceSettings(const Settings& settings);

}  // namespace raygauge
