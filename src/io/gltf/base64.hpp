#pragma once

#include <string>
#include <string_view>

namespace raygauge::gltf {

[[nodiscard]] std::string toBase64(std::string_view bytes);

/// Stops at the first character outside the alphabet.
[[nodiscard]] std::string fromBase64(std::string_view text);

}  // namespace raygauge::gltf
