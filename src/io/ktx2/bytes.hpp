#pragma once

#include <string_view>

#include "base/require.hpp"

namespace raygauge::ktx2 {

/// Throws InputError, naming `what`, unless the range lies within the bytes.
[[nodiscard]] inline std::string_view slice(std::string_view bytes, uint64_t offset, uint64_t length,
                                            std::string_view what) {
    require(offset <= bytes.size() && length <= bytes.size() - offset,
            "the KTX2 image is damaged or cut short: {} takes {} bytes from byte {}, and there are {}", what, length,
            offset, bytes.size());
    return bytes.substr(offset, length);
}

/// Moves the first bytes out of `rest`.
[[nodiscard]] inline std::string_view take(std::string_view& rest, uint64_t length, std::string_view what) {
    const std::string_view taken = slice(rest, 0, length, what);
    rest.remove_prefix(length);
    return taken;
}

template <typename Record>
[[nodiscard]] Record take(std::string_view& rest, std::string_view what) {
    Record record{};
    take(rest, sizeof(Record), what).copy(reinterpret_cast<char*>(&record), sizeof(Record));
    return record;
}

}  // namespace raygauge::ktx2
