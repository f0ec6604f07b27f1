#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "scene/compressed_image.hpp"

namespace raygauge::ktx2 {

/// The two codecs of Basis Universal that KHR_texture_basisu allows.
enum class Codec : uint8_t { Etc1s, Uastc };

struct Level {
    uint32_t width = 0;
    uint32_t height = 0;
    std::string_view bytes;

    [[nodiscard]] uint32_t blockColumns() const { return (width + 3) / 4; }
    [[nodiscard]] uint32_t blockRows() const { return (height + 3) / 4; }
    [[nodiscard]] uint32_t blocks() const { return blockColumns() * blockRows(); }
};

inline constexpr uint32_t uastcBlockBytes = 16;

/// The parts of a KTX2 file, as views of its bytes.
struct Container {
    Codec codec = Codec::Etc1s;
    bool zstd = false;  ///< Each level is a Zstandard frame.
    bool hasAlpha = false;
    Channels channels = Channels::Rgba;
    std::vector<Level> levels;   ///< Largest first.
    std::string_view codebooks;  ///< What ETC1S levels share: KTX2's supercompression global data.
};

[[nodiscard]] inline bool isKtx2(std::string_view file) {
    return file.starts_with("\xABKTX 20\xBB\r\n\x1A\n");
}

/// Checks the file's structure, but decodes nothing. Throws InputError for a file that is damaged, past a limit, or of
/// a kind that glTF does not allow.
[[nodiscard]] Container parseContainer(std::string_view file);

}  // namespace raygauge::ktx2
