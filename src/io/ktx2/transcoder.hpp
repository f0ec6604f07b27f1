#pragma once

#include "io/ktx2/container.hpp"

namespace raygauge::ktx2 {

/// False in a build that did not find Basis Universal's transcoder.
inline constexpr bool canTranscode = RAYGAUGE_KTX2;

/// Every mip level in this format, largest first. Throws InputError for damaged data.
[[nodiscard]] std::vector<std::vector<std::byte>> transcodeLevels(const Container& container, TexelFormat format);

}  // namespace raygauge::ktx2
