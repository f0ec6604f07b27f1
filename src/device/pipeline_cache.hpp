#pragma once

#include <filesystem>

#include "gpu/device.hpp"

namespace raygauge {

/// Keeps a driver's compiled pipelines between runs. A file that is missing, damaged or cannot be written costs only
/// the time to compile them again.
class PipelineCacheFile {
public:
    /// With an empty folder, nothing is kept.
    PipelineCacheFile(const std::filesystem::path& folder, const gpu::Adapter& adapter);

    [[nodiscard]] std::string load();
    /// Only if the device has compiled something new.
    void save(const gpu::Device& device) const noexcept;

private:
    std::filesystem::path file_;
    size_t loadedBytes_ = 0;
};

}  // namespace raygauge
