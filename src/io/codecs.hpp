#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "raygauge/image.hpp"

// Images from and to bytes. The decoders throw InputError with the cause, and check the size before they allocate.
namespace raygauge {

/// The number of pixels that the header declares, or none if this is no format that decodeImage8 knows.
[[nodiscard]] std::optional<uint64_t> declaredPixels(std::string_view bytes);

[[nodiscard]] Image8 decodeImage8(std::string_view bytes);
[[nodiscard]] Image decodeHdr(std::string_view bytes);
[[nodiscard]] Image decodeExr(std::string_view bytes);
[[nodiscard]] Image decodePfm(std::string_view bytes);

[[nodiscard]] std::string encodePng(const Image8& picture);
[[nodiscard]] std::string encodeExr(const Image& radiance);
[[nodiscard]] std::string encodePfm(const Image& radiance);

[[nodiscard]] float linearFromSrgb(float encoded);

}  // namespace raygauge
