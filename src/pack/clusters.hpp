#pragma once

#include <map>
#include <span>
#include <vector>

#include "pack/box.hpp"
#include "shaders/cull_layout.h"

namespace raygauge {

struct PackedGeometry;

/// The chunks as the GPU culls them. Cluster i is chunk i, and those of coarser levels follow.
[[nodiscard]] std::vector<shader::Cluster> clustersOf(const PackedGeometry& geometry);

/// Simplified versions of each object that cannot be seen through, over the same vertices.
struct LevelsOfDetail {
    std::vector<shader::Cluster> clusters;
    std::vector<uint32_t> indices;              // the geometry's own, and after them those of the coarser levels
    std::map<uint32_t, Range> coarseTriangles;  // of all an object's levels, by its own first triangle
};

}  // namespace raygauge
