#pragma once

#include <functional>
#include <string>
#include <vector>

#include "raygauge/scene.hpp"

namespace raygauge {

/// Collects a scene's images while its materials are read, so that all cores can decode them afterwards.
class ImageQueue {
public:
    /// Computes an image from those that were added as files.
    using Recipe = std::function<Image8(const std::vector<Image8>& images)>;

    /// Checks the file's header against the limits. `place` names the image in later messages. Returns its index.
    uint32_t add(std::string place, std::string fileBytes);

    /// Adds an image that is the size of the image `like`. Returns its index.
    uint32_t derive(uint32_t like, Recipe recipe);

    /// Whether it is a KTX2 file with one level, which must be decompressed if mips are wanted.
    [[nodiscard]] bool lacksCompressedMips(uint32_t image) const { return entries_[image].lacksCompressedMips; }
    [[nodiscard]] uint64_t pixelsOf(uint32_t image) const { return entries_[image].pixels; }

    /// Gives the scene the images that its materials use, and renumbers their textures to match.
    void decodeInto(Scene& scene) &&;

private:
    struct Entry {
        std::string place;
        std::string fileBytes;
        Recipe recipe;
        uint64_t pixels = 0;
        bool lacksCompressedMips = false;
    };

    uint32_t push(Entry entry);

    std::vector<Entry> entries_;
    uint64_t pixels_ = 0;
};

}  // namespace raygauge
