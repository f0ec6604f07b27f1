#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <system_error>

// Files that only save time, and that another process may be reading or writing at the same moment.
namespace raygauge {

/// Empty if it cannot be read. The caller must check that it is whole.
[[nodiscard]] std::string readCacheFile(const std::filesystem::path& file);

/// Creates the folder if need be. The file appears whole or not at all.
[[nodiscard]] std::error_code writeCacheFile(const std::filesystem::path& file, std::string_view bytes);

constexpr size_t checksumDigits = 16;

/// The same two behind a checksum, so that a damaged file reads as empty.
[[nodiscard]] std::string readChecksummedFile(const std::filesystem::path& file);
[[nodiscard]] std::error_code writeChecksummedFile(const std::filesystem::path& file, std::string bytes);

/// Makes it the last that trimCache deletes.
void markUsed(const std::filesystem::path& file);

/// Of the files whose names start with one of the prefixes, deletes those used longest ago, until the rest fit.
void trimCache(const std::filesystem::path& folder, std::initializer_list<std::string_view> prefixes,
               uint64_t mostBytes);

}  // namespace raygauge
