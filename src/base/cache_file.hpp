#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

// Files that only save time, and that another process may be reading or writing at the same moment.
namespace raygauge {

/// Empty if it cannot be read. The caller must check that it is whole.
[[nodiscard]] std::string readCacheFile(const std::filesystem::path& file);

/// Creates the folder if need be. The file appears whole or not at all.
[[nodiscard]] std::error_code writeCacheFile(const std::filesystem::path& file, std::string_view bytes);

}  // namespace raygauge
