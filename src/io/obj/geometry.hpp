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
    bool oneSided = false;        ///< The file gives other faces for its back.
};

/// The faces that share an object, a group and a material, and are all one-sided or all not.
struct Part {
    std::string object;
    std::string group;
    std::string material;
    std::vector<uint32_t> faces;
    bool oneSided = false;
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

/// The distinct places among the positions. Patches repeat the vertices along their seams, so faces that meet need not
/// share an index.
struct Points {
    std::vector<uint32_t> ofPosition;
    size_t count = 0;
};

[[nodiscard]] Points weldPositions(const Geometry& geometry);

/// Finds the surfaces that the file gives twice, once for each side. Their faces become one-sided, in parts of their
/// own, so that each side shows its own material.
void separateBackToBackFaces(Geometry& geometry, const Points& points);

/// Gives normals to the corners that have none: by smoothing group or, in a file that states none, by crease angle.
/// The corners of flat faces stay without.
void addSmoothNormals(Geometry& geometry, const Points& points);

/// Appends the face's triangles, three corners each. It may be concave.
void triangulate(const Geometry& geometry, const Face& face, std::vector<Corner>& triangles);

}  // namespace raygauge::obj
