#include "device/pipeline_cache.hpp"

#include <fmt/format.h>

#include "base/cache_file.hpp"

namespace raygauge {
namespace {

// Vulkan cannot drop single pipelines, so a cache that has grown past this starts again.
constexpr size_t largestCache = size_t{64} << 20;

// Drivers check the header of a cache, and trust the rest.
std::string checksumOf(std::string_view data) {
    return fmt::format("{:016x}", std::hash<std::string_view>()(data));
}

}  // namespace

PipelineCacheFile::PipelineCacheFile(const std::filesystem::path& folder, const gpu::Adapter& adapter) {
    if (folder.empty()) return;
    const std::array<uint8_t, VK_UUID_SIZE> uuid = adapter.physical.getProperties().pipelineCacheUUID;
    file_ = folder / fmt::format("pipelines-{:02x}.bin", fmt::join(uuid, ""));
}

std::string PipelineCacheFile::load() {
    const std::string stored = readCacheFile(file_);
    std::string data = stored.substr(std::min(checksumOf("").size(), stored.size()));
    if (data.size() > largestCache || !stored.starts_with(checksumOf(data))) return {};
    loadedBytes_ = data.size();
    return data;
}

void PipelineCacheFile::save(const gpu::Device& device) const noexcept {
    if (file_.empty()) return;
    try {
        const std::string data = device.pipelineCacheData();
        if (data.size() != loadedBytes_) std::ignore = writeCacheFile(file_, checksumOf(data) + data);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next run compiles them again
    }
}

}  // namespace raygauge
