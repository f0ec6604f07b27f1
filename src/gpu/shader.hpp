#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace raygauge::gpu {

struct Shader {
    std::string_view name;
    std::span<const uint32_t> code;
};

}  // namespace raygauge::gpu
