#include "wire/codec.hpp"

namespace raygauge::wire {

uint64_t contentHash(std::string_view bytes) {
    uint64_t hash = 0;
    // Each step can be undone, so a change to any one word changes the result.
    const auto mix = [&](uint64_t word) {
        constexpr uint64_t goldenRatio = 0x9E3779B97F4A7C15;
        hash = (hash ^ word) * goldenRatio;
        hash = (hash ^ (hash >> 32U)) * goldenRatio;
        hash ^= hash >> 29U;
    };
    mix(~bytes.size());
    uint64_t word = 0;
    for (; bytes.size() >= sizeof(word); bytes.remove_prefix(sizeof(word))) {
        std::memcpy(&word, bytes.data(), sizeof(word));
        mix(word);
    }
    for (const unsigned char byte : bytes) mix(byte);
    return hash;
}

}  // namespace raygauge::wire
