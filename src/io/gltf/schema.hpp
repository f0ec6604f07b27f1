#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace raygauge::gltf {

/// What a JSON value must look like.
struct Rule {
    enum class Kind : uint8_t { Text, Flag, Number, Integer, Index, List, Object, Dictionary };

    Kind kind = Kind::Text;
    std::string_view key;  ///< In the enclosing object.
    bool required = false;
    std::vector<Rule> parts;  ///< An object's members, or the one rule for all of a list's or dictionary's.
    uint64_t size = 0;        ///< An integer's maximum, or a list's length if that is fixed.
    std::string_view target;  ///< The list that an index points into.
    std::vector<std::string_view> choices;  ///< Of a text or an integer, if they are limited.
};

/// The part of glTF and its extensions that Raygauge reads.
[[nodiscard]] const Rule& schema();

/// Whether the schema covers this extension.
[[nodiscard]] bool isSupported(std::string_view extension);

}  // namespace raygauge::gltf
