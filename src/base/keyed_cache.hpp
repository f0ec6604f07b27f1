#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace raygauge {

/// Keeps bytes between runs, in a file for each key. Caches with different prefixes can share a folder.
class KeyedCache {
public:
    KeyedCache(std::filesystem::path folder, std::string prefix, uint64_t mostBytes);

    /// None if its file is missing, is damaged, or was saved under another key.
    [[nodiscard]] std::optional<std::string> load(uint64_t key) const;
    /// Makes room by deleting the files used longest ago. What is too large or cannot be written is not kept.
    void save(uint64_t key, std::string bytes) const;

private:
    [[nodiscard]] std::string nameOf(uint64_t key) const;

    std::filesystem::path folder_;
    std::string prefix_;
    uint64_t mostBytes_;
};

}  // namespace raygauge
