#pragma once

#include <filesystem>

#include "base/keyed_cache.hpp"
#include "measure/soft_reference.hpp"

namespace raygauge {

/// The files of soft references. One that is missing, damaged or cannot be written costs only the time to draw it
/// again.
class ReferenceCache {
public:
    static constexpr uint64_t defaultBytes = uint64_t{1} << 30U;

    explicit ReferenceCache(std::filesystem::path folder, uint64_t mostBytes = defaultBytes)
        : files_(std::move(folder), "reference-", mostBytes) {}

    [[nodiscard]] static uint64_t keyOf(const Bench& bench, const Scene& scene, const SoftRequest& request);

    /// Gives the image, the samples and the noise.
    [[nodiscard]] std::optional<ReferencePicture> load(uint64_t key) const;
    /// Makes room by deleting those that were used longest ago.
    void save(uint64_t key, const ReferencePicture& picture) const;

private:
    KeyedCache files_;
};

}  // namespace raygauge
