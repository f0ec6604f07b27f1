#include "base/printable.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstdint>

namespace raygauge {
namespace {

struct Character {
    uint32_t code = 0;
    size_t bytes = 1;
};

/// A byte that starts no UTF-8 sequence stands for itself, which is how a terminal set to Latin-1 takes it.
Character firstCharacter(std::string_view text) {
    const auto lead = static_cast<uint8_t>(text.front());
    const auto bytes = static_cast<size_t>(std::countl_one(lead));
    if (bytes < 2 || bytes > 4 || bytes > text.size()) return {lead};
    uint32_t code = lead & (0x7FU >> bytes);
    for (const uint8_t next : text.substr(1, bytes - 1)) {
        if (std::countl_one(next) != 1) return {lead};
        code = code << 6U | (next & 0x3FU);
    }
    return {code, bytes};
}

bool isControl(uint32_t code) {
    const bool reorders = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || reorders;
}

}  // namespace

std::string printable(std::string_view text, std::string_view kept) {
    std::string result;
    while (!text.empty()) {
        const auto [code, bytes] = firstCharacter(text);
        const bool escape = isControl(code) && kept.find(text.front()) == std::string_view::npos;
        result += escape ? fmt::format("\\u{:04x}", code) : text.substr(0, bytes);
        text.remove_prefix(bytes);
    }
    return result;
}

}  // namespace raygauge
