#pragma once

#include <filesystem>

#include "io/obj/geometry.hpp"
#include "raygauge/scene.hpp"

namespace raygauge::obj {

/// Fills the scene's materials and images from the MTL files of the OBJ `file`. Returns each part's material.
[[nodiscard]] std::vector<uint32_t> readMaterials(const Geometry& geometry, const std::filesystem::path& file,
                                                  const Warn& warn, Scene& scene);

}  // namespace raygauge::obj
