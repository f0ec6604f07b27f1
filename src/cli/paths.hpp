#pragma once

#include <filesystem>
#include <span>
#include <string_view>

namespace raygauge::cli {

/// In any letter case.
[[nodiscard]] bool endsInOneOf(const std::filesystem::path& file, std::span<const std::string_view> extensions);

/// These throw now what would else be thrown after a long run. They create nothing.
void requireWritableFolder(const std::filesystem::path& folder);
void requireWritableFile(const std::filesystem::path& file, std::span<const std::string_view> extensions);
void requireNotInput(const std::filesystem::path& output, const std::filesystem::path& input);

/// A folder stands for the report.json in it.
[[nodiscard]] std::filesystem::path reportFile(const std::filesystem::path& fileOrFolder);

}  // namespace raygauge::cli
