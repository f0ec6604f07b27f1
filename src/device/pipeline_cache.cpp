#include "device/pipeline_cache.hpp"

#include <fmt/format.h>

#include "base/cache_file.hpp"

namespace raygauge {
namespace {

// Vulkan cannot drop single pipelines, so a cache that has grown past this starts again.
constexpr size_t largestCache = size_t{64} << 20;

}  // namespace

PipelineCacheFile::PipelineCacheFile(const std::filesystem::path& folder, const gpu::Adapter& adapter) {
    if (folder.empty()) return;
    const std::array<uint8_t, VK_UUID_SIZE> uuid = adapter.physical.getProperties().pipelineCacheUUID;
    file_ = folder / fmt::format("pipelines-{:02x}.bin", fmt::join(uuid, ""));
}

std::string PipelineCacheFile::load() {
    std::string data = readChecksummedFile(file_);  // drivers check the header of a cache, and trust the rest
    if (data.size() > largestCache) return {};
    loadedBytes_ = data.size();
    return data;
}

void PipelineCacheFile::save(const gpu::Device& device) const noexcept {
    if (file_.empty()) return;
    try {
        std::string data = device.pipelineCacheData();
        if (data.size() != loadedBytes_) std::ignore = writeChecksummedFile(file_, std::move(data));
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next run compiles them again
    }
}

}  // namespace raygauge
