#pragma once

#include <filesystem>

#include "measure/soft_reference.hpp"

namespace raygauge {

/// The files of soft references. One that is missing, damaged or cannot be written costs only the time to draw it
/// again.
class ReferenceCache {
public:
    static constexpr uint64_t defaultBytes = uint64_t{1} << 30U;

    explicit ReferenceCache(std::filesystem::path folder, uint64_t mostBytes = defaultBytes)
        : folder_(std::move(folder)), mostBytes_(mostBytes) {}

    [[nodiscard]] static uint64_t keyOf(const Bench& bench, const Scene& scene, const SoftRequest& request);

    /// Gives the image, the samples and the noise.
    [[nodiscard]] std::optional<ReferencePicture> load(uint64_t key) const;
    /// Makes room by deleting those that were used longest ago.
    void save(uint64_t key, const ReferencePicture& picture) const;

private:
    [[nodiscard]] std::filesystem::path fileOf(uint64_t key) const;

    std::filesystem::path folder_;
    uint64_t mostBytes_;
};

}  // namespace raygauge
