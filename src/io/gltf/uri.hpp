#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "io/disk.hpp"

namespace raygauge::gltf {

[[nodiscard]] bool isDataUri(std::string_view uri);

[[nodiscard]] std::string decodeDataUri(std::string_view uri);

/// The file that a URI names, if it exists. Throws InputError for a remote one.
[[nodiscard]] std::optional<std::filesystem::path> findUri(FileFinder& finder, const std::filesystem::path& folder,
                                                           const std::string& uri);

[[nodiscard]] std::string percentEncoded(std::string_view path);

[[nodiscard]] std::string percentDecoded(std::string_view uri);

}  // namespace raygauge::gltf
