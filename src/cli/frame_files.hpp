#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "io/output_set.hpp"
#include "raygauge/image.hpp"

namespace raygauge::cli {

/// The files of a sequence: walk.png stands for walk-0000.png and so on. Frames appear as they are rendered, unless
/// an older sequence of that name is there. Then they replace it all together, at the end.
class FrameFiles {
public:
    /// Throws OutputError if a frame would replace an input.
    FrameFiles(std::filesystem::path pattern, uint32_t frames);

    /// Both return the files that have appeared.
    [[nodiscard]] std::vector<std::filesystem::path> saveNext(const Image& radiance, float exposure);
    [[nodiscard]] std::vector<std::filesystem::path> finish();

private:
    [[nodiscard]] std::string nameOf(uint32_t frame) const;
    [[nodiscard]] bool isNamedLikeFrame(const std::filesystem::path& file) const;
    void warnOfOtherFrames() const;

    std::filesystem::path pattern_;
    std::filesystem::path folder_ = pattern_.parent_path();
    std::string series_ = "frames/" + pattern_.filename().string();
    uint32_t frames_;
    uint32_t saved_ = 0;
    std::optional<OutputSet> replacement_;
};

}  // namespace raygauge::cli
