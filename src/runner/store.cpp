#include "runner/store.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/cache_file.hpp"
#include "wire/codec.hpp"

namespace raygauge::runner {

namespace fs = std::filesystem;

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
    markUsed(fileOf(name));
    return bytes;
}

void Store::makeRoom(uint64_t bytes) {
    roomBytes_ = std::min(bytes, limitBytes_);
    trimCache(folder_, {"piece-", "runner-"}, limitBytes_ - roomBytes_);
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
