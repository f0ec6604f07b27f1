#include "io/obj/geometry.hpp"

#include <meshoptimizer.h>

#include <array>
#include <charconv>
#include <map>

#include "base/vectors.hpp"
#include "io/codecs.hpp"
#include "io/obj/statements.hpp"
#include "scene/validate.hpp"

namespace raygauge::obj {
namespace {

/// Turns a face's references to one list into indices. A few files refer ahead, so the end is checked last.
class References {
public:
    explicit References(std::string_view what) : what_(what) {}

    uint32_t resolve(std::string_view word, size_t definedSoFar, size_t line) {
        int64_t number = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
        require(error == std::errc() && end == word.data() + word.size(), "\"{}\" is not the number of a {}",
                word.substr(0, longestQuote), what_);
        require(number != 0, "{} 0 is out of range: they count from 1", what_);
        const int64_t index = number > 0 ? number - 1 : static_cast<int64_t>(definedSoFar) + number;
        require(index >= 0, "{} {} is out of range: {} come before it", what_, number, definedSoFar);
        if (index > highest_) {
            highest_ = index;
            lineOfHighest_ = line;
        }
        return static_cast<uint32_t>(index);
    }

    void requireWithin(size_t count) const {
        require(highest_ < static_cast<int64_t>(count), "line {}: {} {} is out of range: there are {}", lineOfHighest_,
                what_, highest_ + 1, count);
    }

private:
    std::string_view what_;
    int64_t highest_ = -1;
    size_t lineOfHighest_ = 0;
};

/// A normal or a UV may be NaN, as in "-nan(ind)": repairAttributes mends it.
float numberOrNan(Words& words) {
    require(!words.done(), "a number is missing");
    const std::string_view word = words.next();
    if (const std::optional<double> number = parseNumber(word)) return static_cast<float>(*number);
    if (word.find("nan") != std::string_view::npos) return NAN;
    return static_cast<float>(Words(word).number());
}

/// Vertex colours are sRGB, from 0 to 1 or to 255.
void linearize(std::vector<glm::vec3>& colors) {
    const bool bytes = std::ranges::any_of(colors, [](const glm::vec3& color) { return largestOf(color) >= 2; });
    for (glm::vec3& color : colors) {
        const glm::vec3 encoded = glm::clamp(bytes ? color / 255.0F : color, 0.0F, 1.0F);
        color = {linearFromSrgb(encoded.r), linearFromSrgb(encoded.g), linearFromSrgb(encoded.b)};
    }
}

class Parser {
public:
    void handle(std::string_view keyword, Words& words, size_t line) {
        if (keyword == "v") {
            addPosition(words);
        } else if (keyword == "vt") {
            addUv(words);
        } else if (keyword == "vn") {
            addNormal(words);
        } else if (keyword == "f" || keyword == "fo") {
            addFace(words, line);
        } else if (keyword == "s") {
            setSmoothing(words.next());
        } else if (keyword == "g") {
            setName(group_, words.rest());
        } else if (keyword == "usemtl") {
            setName(material_, words.rest());
        } else if (keyword == "o") {
            setName(object_, words.rest());
            group_.clear();
        } else if (keyword == "mtllib") {
            geometry_.libraries.emplace_back(words.fileName());
        } else if (keyword == "p" || keyword == "l" || keyword == "curv" || keyword == "surf") {
            ++skipped_;
        } else if (!keyword.empty() && unknown_++ == 0) {
            firstUnknown_ = fmt::format("\"{}\" on line {}", keyword.substr(0, longestQuote), line);
        }
    }

    Geometry finish(const Warn& warn) && {
        positions_.requireWithin(geometry_.positions.size());
        uvs_.requireWithin(geometry_.uvs.size());
        normals_.requireWithin(geometry_.normals.size());
        if (skipped_ > 0) warn(fmt::format("points, lines and free-form shapes are not drawn; skipped: {}", skipped_));
        if (unknown_ > 0) warn(fmt::format("unknown statements are ignored: {}, from {}", unknown_, firstUnknown_));
        linearize(geometry_.colors);
        if (!geometry_.colors.empty()) geometry_.colors.resize(geometry_.positions.size(), glm::vec3(1.0F));
        return std::move(geometry_);
    }

private:
    void addPosition(Words& words) {
        requireAtMost(geometry_.positions.size() + 1, limits::vertices, "vertices");
        require(!words.holdsWindowsNan(), "the position is not finite");
        const glm::dvec3 position{words.number(), words.number(), words.number()};  // braces read from the left
        geometry_.positions.push_back(position);
        const std::array color{words.numberIfAny(), words.numberIfAny(), words.numberIfAny()};
        if (!color[0] || !color[1] || !color[2]) return;
        geometry_.colors.resize(geometry_.positions.size(), glm::vec3(1.0F));
        geometry_.colors.back() = glm::vec3(*color[0], *color[1], *color[2]);
    }

    void addUv(Words& words) {
        requireAtMost(geometry_.uvs.size() + 1, limits::vertices, "UVs");
        if (words.holdsWindowsNan()) words = Words("0 1");
        const float u = numberOrNan(words);
        geometry_.uvs.emplace_back(u, 1.0F - (words.done() ? 0.0F : numberOrNan(words)));
    }

    void addNormal(Words& words) {
        requireAtMost(geometry_.normals.size() + 1, limits::vertices, "normals");
        if (words.holdsWindowsNan()) words = Words("0 0 0");
        const glm::vec3 normal{numberOrNan(words), numberOrNan(words), numberOrNan(words)};
        geometry_.normals.push_back(normal);
    }

    Corner parseCorner(std::string_view word, size_t line) {
        std::array<std::string_view, 3> fields;
        for (std::string_view& field : fields) {
            field = word.substr(0, word.find('/'));
            word.remove_prefix(std::min(word.size(), field.size() + 1));
        }
        Corner corner{.position = positions_.resolve(fields[0], geometry_.positions.size(), line)};
        const auto isGiven = [](std::string_view field) { return !field.empty() && field != "0"; };
        if (isGiven(fields[1])) corner.uv = uvs_.resolve(fields[1], geometry_.uvs.size(), line);
        if (isGiven(fields[2])) corner.normal = normals_.resolve(fields[2], geometry_.normals.size(), line);
        return corner;
    }

    void addFace(Words& words, size_t line) {
        const size_t first = geometry_.corners.size();
        while (!words.done()) geometry_.corners.push_back(parseCorner(words.next(), line));
        const size_t count = geometry_.corners.size() - first;
        require(count >= 3, "a face needs three corners, but has {}", count);
        requireAtMost(count, limits::polygonCorners, "corners of one face");
        requireAtMost(triangles_ += count - 2, limits::triangles, "triangles");

        if (!part_) {
            const auto [known, isNew] = partsByName_.try_emplace({object_, group_, material_}, geometry_.parts.size());
            if (isNew) geometry_.parts.push_back({object_, group_, material_});
            requireAtMost(geometry_.parts.size(), limits::instances, "instances");
            part_ = known->second;
        }
        geometry_.parts[*part_].faces.push_back(static_cast<uint32_t>(geometry_.faces.size()));
        geometry_.faces.push_back({static_cast<uint32_t>(first), static_cast<uint32_t>(count), smoothingGroup_});
    }

    void setSmoothing(std::string_view group) {
        geometry_.statesSmoothing = true;
        smoothingGroup_ = group == "off" ? 0 : 1;
        std::from_chars(group.data(), group.data() + group.size(), smoothingGroup_);
    }

    void setName(std::string& name, std::string_view value) {
        constexpr size_t longestName = 1024;
        name = value.substr(0, longestName);
        part_.reset();
    }

    Geometry geometry_;
    References positions_{"vertex"};
    References uvs_{"texture coordinate"};
    References normals_{"normal"};
    std::string object_;
    std::string group_;
    std::string material_;
    std::map<std::array<std::string, 3>, size_t> partsByName_;
    std::optional<size_t> part_;
    uint32_t smoothingGroup_ = 0;
    uint64_t triangles_ = 0;
    size_t skipped_ = 0;
    size_t unknown_ = 0;
    std::string firstUnknown_;
};

}  // namespace

glm::dvec3 Geometry::areaOf(const Face& face) const {
    const std::span<const Corner> outline = cornersOf(face);
    const glm::dvec3& origin = positions[outline[0].position];
    glm::dvec3 area(0.0);
    for (size_t i = 2; i < outline.size(); ++i) {
        area += glm::cross(positions[outline[i - 1].position] - origin, positions[outline[i].position] - origin);
    }
    return area;
}

Points weldPositions(const Geometry& geometry) {
    std::vector<glm::dvec3> places = geometry.positions;
    for (glm::dvec3& place : places) place += 0.0;  // -0 becomes 0
    Points points{std::vector<uint32_t>(places.size())};
    points.count = meshopt_generateVertexRemap(points.ofPosition.data(), static_cast<const unsigned*>(nullptr),
                                               places.size(), places.data(), places.size(), sizeof(glm::dvec3));
    return points;
}

Geometry parseGeometry(std::string_view text, const Warn& warn) {
    Parser parser;
    forEachStatement(text,
                     [&](std::string_view keyword, Words& words, size_t line) { parser.handle(keyword, words, line); });
    return std::move(parser).finish(warn);
}

}  // namespace raygauge::obj
