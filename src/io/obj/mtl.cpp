#include "io/obj/mtl.hpp"

#include <algorithm>

#include "base/require.hpp"
#include "io/disk.hpp"
#include "io/obj/statements.hpp"

namespace raygauge::obj {
namespace {

/// One number stands for grey.
glm::vec3 parseColor(Words& words) {
    require(!words.holdsWindowsNan(), "the colour is not finite");
    if (words.peek() == "spectral") return glm::vec3(1.0F);
    if (words.peek() == "xyz") words.next();
    const double first = words.number();
    const glm::dvec3 color = words.done() ? glm::dvec3(first) : glm::dvec3{first, words.number(), words.number()};
    return {std::max(color.r, 0.0), std::max(color.g, 0.0), std::max(color.b, 0.0)};
}

float parseScalar(Words& words) {
    require(!words.holdsWindowsNan(), "the number is not finite");
    if (words.peek() == "-halo") words.next();
    return static_cast<float>(std::max(words.number(), 0.0));
}

glm::vec2 parseUvOption(Words& words, double fallback) {
    const glm::dvec2 uv{words.number(), words.numberIfAny().value_or(fallback)};
    words.numberIfAny();
    return uv;
}

void parseOption(Words& words, MtlMap& map) {
    const std::string_view option = words.next();
    if (option == "-o") {
        map.offset = parseUvOption(words, 0.0);
    } else if (option == "-s") {
        map.scale = parseUvOption(words, 1.0);
    } else if (option == "-bm") {
        map.bumpStrength = static_cast<float>(words.number());
    } else if (option == "-clamp") {
        map.clamp = words.next() == "on";
    } else if (option == "-t" || option == "-mm") {
        parseUvOption(words, 0.0);
    } else {
        words.next();
    }
}

MtlMap parseMap(Words& words) {
    MtlMap map;
    while (words.rest().starts_with('-') && words.peek() != words.rest()) parseOption(words, map);
    std::string_view file = words.fileName();
    if (const size_t option = file.find(" -bm "); option != std::string_view::npos) {  // some write it after the name
        Words trailing(file.substr(option));
        parseOption(trailing, map);
        file = trimmed(file.substr(0, option));
    }
    if (file.size() >= 2 && file.front() == '"' && file.back() == '"') file = file.substr(1, file.size() - 2);
    if (file.starts_with("//")) file.remove_prefix(2);  // Blender's mark of a relative path
    map.file = file;
    return map;
}

void apply(std::string_view keyword, Words& words, MtlMaterial& material) {
    constexpr std::string_view mapPrefix = "map_";
    constexpr float lastIllum = 10.0F;
    if (keyword.starts_with(mapPrefix) || keyword == "bump" || keyword == "norm") {
        if (keyword.starts_with(mapPrefix)) keyword.remove_prefix(mapPrefix.size());
        material.maps[std::string(keyword)] = parseMap(words);
        return;
    }
    if (keyword == "kd") material.kd = parseColor(words);
    if (keyword == "ka") material.ka = parseColor(words);
    if (keyword == "ks") material.ks = parseColor(words);
    if (keyword == "ke") material.ke = parseColor(words);
    if (keyword == "tf") material.tf = parseColor(words);
    if (keyword == "ns") material.ns = parseScalar(words);
    if (keyword == "ni") material.ni = parseScalar(words);
    if (keyword == "d") material.d = parseScalar(words);
    if (keyword == "tr") material.tr = parseScalar(words);
    if (keyword == "pr") material.pr = parseScalar(words);
    if (keyword == "pm") material.pm = parseScalar(words);
    if (keyword == "illum") material.illum = static_cast<int>(std::min(parseScalar(words), lastIllum));
}

}  // namespace

void parseMtl(std::string_view text, const std::filesystem::path& file, MtlLibrary& library) {
    const bool fromBlender = text.substr(0, 16).find("# Blender") != std::string_view::npos;
    MtlMaterial* current = nullptr;
    forEachStatement(text, [&](std::string_view word, Words& words, size_t) {
        const std::string keyword = lowerCase(word);
        if (keyword == "newmtl") {
            current = &(library[std::string(words.rest())] = {.library = file, .fromBlender = fromBlender});
        } else if (current != nullptr && !words.done()) {
            apply(keyword, words, *current);
        }
    });
}

}  // namespace raygauge::obj
