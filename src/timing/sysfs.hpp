#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Linux tells of its hardware in small files. Phones forbid most of them, so none of these is an error to be missing.
namespace raygauge::sysfs {

/// In order of name.
[[nodiscard]] std::vector<std::filesystem::path> entries(const std::filesystem::path& folder,
                                                         std::string_view prefix = {});
[[nodiscard]] std::string firstLine(const std::filesystem::path& file, const std::string& fallback = {});
[[nodiscard]] std::optional<double> number(const std::filesystem::path& file, double scale);

}  // namespace raygauge::sysfs
