#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "raygauge/error.hpp"

namespace raygauge::obj {

inline constexpr uint32_t absent = ~0U;

struct Corner {
    uint32_t position = 0;
    uint32_t uv = absent;
    uint32_t normal = absent;

    bool operator==(const Corner&) const = default;
};

struct Face {
    uint32_t firstCorner = 0;
    uint32_t cornerCount = 0;
    uint32_t smoothingGroup = 0;  ///< 0 for none.
};

/// The faces that share an object, a group and a material.
struct Part {
    std::string object;
    std::string group;
    std::string material;
    std::vector<uint32_t> faces;
};

/// What an OBJ file says, with every index in range.
struct Geometry {
    std::vector<glm::dvec3> positions;  ///< Surveys and city models lie millions of metres from the origin.
    std::vector<glm::vec3> colors;      ///< Linear. Empty, or one a position.
    std::vector<glm::vec2> uvs;         ///< From the top left.
    std::vector<glm::vec3> normals;
    std::vector<Corner> corners;
    std::vector<Face> faces;
    std::vector<Part> parts;
    std::vector<std::string> libraries;  ///< The arguments of each mtllib.
    bool statesSmoothing = false;

    [[nodiscard]] std::span<const Corner> cornersOf(const Face& face) const {
        return std::span(corners).subspan(face.firstCorner, face.cornerCount);
    }

    /// Along the face's normal, and twice its area long.
    [[nodiscard]] glm::dvec3 areaOf(const Face& face) const;
};

[[nodiscard]] Geometry parseGeometry(std::string_view text, const Warn& warn);

/// Gives normals to the corners that have none: by smoothing group or, in a file that states none, by crease angle.
/// The corners of flat faces stay without.
void addSmoothNormals(Geometry& geometry);

/// Appends the face's triangles, three corners each. It may be concave.
void triangulate(const Geometry& geometry, const Face& face, std::vector<Corner>& triangles);

}  // namespace raygauge::obj
