#pragma once

#include <algorithm>
#include <chrono>
#include <string_view>

#include "raygauge/renderer.hpp"

namespace raygauge {

inline constexpr std::string_view deformPass = "deform";
/// The passes that FrameResult::mapsMs adds up.
inline constexpr std::string_view shadowMapPass = "shadow maps";
inline constexpr std::string_view cubeMapPass = "cube maps";

/// Counts the time in the frame's totals, and with any earlier pass of the same name.
inline void addPassTime(FrameResult& result, std::string_view name, double gpuMs) {
    auto pass = std::ranges::find(result.passes, name, &PassTime::name);
    if (pass == result.passes.end()) pass = result.passes.insert(pass, {std::string(name)});
    pass->gpuMs += gpuMs;
    result.gpuMs += gpuMs;
    if (name == shadowMapPass || name == cubeMapPass) result.mapsMs += gpuMs;
}

/// For the CPU's times.
class Stopwatch {
public:
    [[nodiscard]] double milliseconds() const {
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_).count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace raygauge
