#include "cli/frame_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/paths.hpp"
#include "io/disk.hpp"
#include "raygauge/files.hpp"

namespace raygauge::cli {

namespace fs = std::filesystem;

FrameFiles::FrameFiles(fs::path pattern, uint32_t frames) : pattern_(std::move(pattern)), frames_(frames) {
    for (uint32_t frame = 0; frame < frames_; ++frame) requireReplaceable(folder_, std::array{nameOf(frame)});
    if (std::ranges::any_of(entriesOf(folder_), [&](const fs::path& file) { return isNamedLikeFrame(file); })) {
        replacement_.emplace(folder_, series_);
    }
}

std::vector<fs::path> FrameFiles::saveNext(const Image& radiance, float exposure) {
    const std::string name = nameOf(saved_++);
    if (replacement_) {
        saveImage(replacement_->add(name), radiance, exposure);
        printProgress(fmt::format("Rendered frame {} of {}", saved_, frames_));
        return {};
    }
    saveImage(folder_ / name, radiance, exposure);
    markOutput(folder_ / name, series_);
    return {folder_ / name};
}

std::vector<fs::path> FrameFiles::finish() {
    if (!replacement_ || saved_ == 0) return {};
    const bool whole = saved_ == frames_;
    if (whole) {
        replacement_->commit();
        warnOfOtherFrames();
    } else {
        replacement_->commitUnfinished();
    }
    std::vector<fs::path> files;
    files.reserve(saved_);
    for (uint32_t frame = 0; frame < saved_; ++frame)
        files.push_back((whole ? folder_ : folder_ / unfinishedFolder) / nameOf(frame));
    return files;
}

std::string FrameFiles::nameOf(uint32_t frame) const {
    return fmt::format("{}-{:0{}}{}", pattern_.stem().string(), frame, frames_ > 10'000 ? 5 : 4,
                       pattern_.extension().string());
}

bool FrameFiles::isNamedLikeFrame(const fs::path& file) const {
    const std::string stem = file.stem();
    const std::string prefix = pattern_.stem().string() + "-";
    return file.extension() == pattern_.extension() && stem.starts_with(prefix) && stem.size() >= prefix.size() + 4 &&
           stem.find_first_not_of("0123456789", prefix.size()) == std::string::npos;
}

void FrameFiles::warnOfOtherFrames() const {
    const auto named =
        std::ranges::count_if(entriesOf(folder_), [&](const fs::path& file) { return isNamedLikeFrame(file); });
    if (named <= frames_) return;
    printWarning(
        fmt::format("{}: other files are numbered like its frames ({}), and were left alone because they "
                    "may not be as Raygauge wrote them",
                    pattern_.string(), named - frames_));
}

}  // namespace raygauge::cli
