#pragma once

#include <filesystem>
#include <string_view>

#include "raygauge/files.hpp"

// Scenes from a file's bytes. Other files are sought from `file`'s folder. Messages leave it to the caller to name
// `file`.
namespace raygauge {

/// Reads either container. The scene is not validated yet.
[[nodiscard]] Scene parseGltf(std::string_view bytes, const std::filesystem::path& file, const LoadOptions& options);

/// The scene is not validated yet.
[[nodiscard]] Scene parseObj(std::string_view text, const std::filesystem::path& file, const LoadOptions& options);

/// Chooses the format by the file's extension, and returns a valid scene with tangents.
[[nodiscard]] Scene parseScene(std::string_view bytes, const std::filesystem::path& file, const LoadOptions& options);

}  // namespace raygauge
