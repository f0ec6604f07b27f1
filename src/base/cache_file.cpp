#include "base/cache_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <random>
#include <vector>

namespace raygauge {
namespace {

std::string checksumOf(std::string_view bytes) {
    return fmt::format("{:0{}x}", std::hash<std::string_view>()(bytes), checksumDigits);
}

struct CachedFile {
    std::filesystem::file_time_type used;
    uint64_t bytes = 0;
    std::filesystem::path path;
};

}  // namespace

std::string readCacheFile(const std::filesystem::path& file) {
    std::error_code error;
    const uintmax_t size = std::filesystem::file_size(file, error);
    if (error) return {};
    std::string bytes(size, '\0');
    std::ifstream stream(file, std::ios::binary);
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) return {};
    return bytes;
}

std::error_code writeCacheFile(const std::filesystem::path& file, std::string_view bytes) {
    std::error_code error;
    std::filesystem::create_directories(file.parent_path(), error);
    if (error) return error;

    std::filesystem::path partial = file;
    partial += "." + std::to_string(std::random_device()()) + ".part";
    std::ofstream stream(partial, std::ios::binary);
    stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    stream.close();
    if (stream) {
        std::filesystem::rename(partial, file, error);
    } else {
        error = {errno, std::generic_category()};
    }
    if (std::error_code ignored; error) std::filesystem::remove(partial, ignored);
    return error;
}

std::string readChecksummedFile(const std::filesystem::path& file) {
    std::string bytes = readCacheFile(file);
    const std::string checksum = bytes.substr(0, checksumDigits);
    if (checksum != checksumOf(bytes.erase(0, checksumDigits))) return {};
    return bytes;
}

std::error_code writeChecksummedFile(const std::filesystem::path& file, std::string bytes) {
    return writeCacheFile(file, bytes.insert(0, checksumOf(bytes)));
}

void markUsed(const std::filesystem::path& file) {
    std::error_code ignored;
    std::filesystem::last_write_time(file, std::filesystem::file_time_type::clock::now(), ignored);
}

// Another process may be doing the same, so any file can vanish on the way.
void trimCache(const std::filesystem::path& folder, std::initializer_list<std::string_view> prefixes,
               uint64_t mostBytes) {
    std::vector<CachedFile> files;
    std::error_code error;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder, error)) {
        const std::string name = entry.path().filename().string();
        if (std::ranges::none_of(prefixes, [&](std::string_view prefix) { return name.starts_with(prefix); })) continue;
        const CachedFile file{entry.last_write_time(error), entry.file_size(error), entry.path()};
        if (!error) files.push_back(file);
    }
    std::ranges::sort(files, std::greater(), &CachedFile::used);
    uint64_t total = 0;
    for (const CachedFile& file : files) {
        total += file.bytes;
        if (total > mostBytes) std::filesystem::remove(file.path, error);
    }
}

}  // namespace raygauge
