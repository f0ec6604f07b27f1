#pragma once

#include <cstdint>
#include <span>
#include <vector>

// Small edits to a compiled shader, each of which spares the build a second copy of it.
namespace raygauge::gpu {

/// Specializes the shader here, and not in the driver: constant i becomes the plain constant `values[i]`, and so does
/// a sum of such constants. Every specialization constant must be a 32-bit integer.
[[nodiscard]] std::vector<uint32_t> withConstantsFixed(std::span<const uint32_t> code,
                                                       std::span<const uint32_t> values);

/// Whether the shader passes values between lanes, and so relies on their reconverging.
[[nodiscard]] bool shufflesLanes(std::span<const uint32_t> code);

/// Asks for maximal reconvergence. A shader cannot be built with that request, since only a device that has the
/// extension takes it.
[[nodiscard]] std::vector<uint32_t> withReconvergence(std::span<const uint32_t> code);

}  // namespace raygauge::gpu
