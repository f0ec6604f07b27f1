#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace raygauge::cli {

/// In any letter case.
[[nodiscard]] bool endsInOneOf(const std::filesystem::path& file, std::span<const std::string_view> extensions);

/// These throw now what would else be thrown after a long run. They create nothing.
void requireWritableFolder(const std::filesystem::path& folder);
void requireWritableFile(const std::filesystem::path& file, std::span<const std::string_view> extensions);
/// Call it once the inputs are read: none of these files in the folder may be one of them, or a folder itself.
void requireReplaceable(const std::filesystem::path& folder, std::span<const std::string> names);

/// Where a run that did not finish is saved: in the folder, unless that would replace a finished run's `jsonName`.
[[nodiscard]] std::filesystem::path folderForUnfinished(const std::filesystem::path& folder,
                                                        const std::string& jsonName);

/// A folder stands for the report.json in it.
[[nodiscard]] std::filesystem::path reportFile(const std::filesystem::path& fileOrFolder);

}  // namespace raygauge::cli
