#include "base/keyed_cache.hpp"

#include <fmt/core.h>

#include <tuple>
#include <utility>

#include "base/cache_file.hpp"

namespace raygauge {

KeyedCache::KeyedCache(std::filesystem::path folder, std::string prefix, uint64_t mostBytes)
    : folder_(std::move(folder)), prefix_(std::move(prefix)), mostBytes_(mostBytes) {}

std::optional<std::string> KeyedCache::load(uint64_t key) const {
    const std::string name = nameOf(key);
    std::string bytes = readChecksummedFile(folder_ / name);
    if (!bytes.ends_with(name)) return std::nullopt;
    bytes.resize(bytes.size() - name.size());
    markUsed(folder_ / name);
    return bytes;
}

void KeyedCache::save(uint64_t key, std::string bytes) const {
    const std::string name = nameOf(key);
    bytes += name;  // so that a file under another's name counts as damaged
    const uint64_t fileBytes = checksumDigits + bytes.size();
    if (fileBytes > mostBytes_) return;
    trimCache(folder_, {prefix_}, mostBytes_ - fileBytes);
    std::ignore = writeChecksummedFile(folder_ / name, std::move(bytes));
}

std::string KeyedCache::nameOf(uint64_t key) const {
    return fmt::format("{}{:016x}.bin", prefix_, key);
}

}  // namespace raygauge
