#include "runner/store.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/cache_file.hpp"
#include "wire/codec.hpp"

namespace raygauge::runner {
namespace {

namespace fs = std::filesystem;

struct StoredFile {
    fs::file_time_type used;
    uint64_t bytes = 0;
    fs::path path;
};

/// The newest first. Files that Raygauge did not name are not its to delete.
std::vector<StoredFile> filesIn(const fs::path& folder) {
    std::vector<StoredFile> files;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        const std::string name = entry.path().filename().string();
        const StoredFile file{entry.last_write_time(error), entry.file_size(error), entry.path()};
        if (!error && (name.starts_with("piece-") || name.starts_with("runner-"))) files.push_back(file);
    }
    std::ranges::sort(files, std::greater(), &StoredFile::used);
    return files;
}

}  // namespace

Store::Store(fs::path folder, uint64_t limitBytes, Warn warn)
    : folder_(std::move(folder)), limitBytes_(limitBytes), warn_(std::move(warn)) {
    makeRoom(0);
}

fs::path Store::fileOf(const wire::PieceName& name) const {
    return folder_ / fmt::format("piece-{:016x}", name.hash);
}

std::optional<std::string> Store::load(const wire::PieceName& name) const {
    std::string bytes = readCacheFile(fileOf(name));
    if (bytes.size() != name.size || wire::contentHash(bytes) != name.hash) return std::nullopt;
    std::error_code ignored;
    fs::last_write_time(fileOf(name), fs::file_time_type::clock::now(), ignored);
    return bytes;
}

void Store::makeRoom(uint64_t bytes) {
    roomBytes_ = std::min(bytes, limitBytes_);
    uint64_t total = roomBytes_;
    for (const StoredFile& file : filesIn(folder_)) {
        total += file.bytes;
        if (std::error_code ignored; total > limitBytes_) fs::remove(file.path, ignored);
    }
}

void Store::save(const wire::PieceName& name, std::string_view bytes) {
    if (failed_ || bytes.size() > roomBytes_) return;
    roomBytes_ -= bytes.size();
    if (const std::error_code error = writeCacheFile(fileOf(name), bytes)) {
        failed_ = true;
        warn_(fmt::format("what was sent cannot be kept in {}, so the next run sends it again: {}", folder_.string(),
                          error == std::errc::no_space_on_device ? "the disk is full" : error.message()));
    }
}

}  // namespace raygauge::runner
