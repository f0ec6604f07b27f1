#if RAYGAUGE_KTX2

#include "io/ktx2/basisu.hpp"

// Version 2.0 names these two in code that never runs, but declares them only if XUASTC is built.
// NOLINTBEGIN(readability-identifier-naming)
namespace basist::arith_fastbits_f32 {
constexpr int TABLE_SIZE = 0;
}
namespace basist::astc_ldr_t {
void decode_endpoints(uint32_t mode, const uint8_t* values, uint32_t range, color_rgba& low, color_rgba& high);
}
// NOLINTEND(readability-identifier-naming)

#include <basisu_transcoder.cpp>  // NOLINT(bugprone-suspicious-include)

#endif
