#pragma once

#include <gmock/gmock.h>

#include "fake_gpu.hpp"
#include "raygauge/compare.hpp"

namespace raygauge::test {

inline constexpr Technique full{Method::Full, Backend::Compute};
inline constexpr Technique hybrid{Method::Hybrid, Backend::Query};
inline constexpr Technique shadowMap{Method::ShadowMap, Backend::Compute};

struct Compare : testing::Test {
    FakeGpu gpu;
    Bench bench = gpu.bench();
    Workload workload = test::lampWorkload();

    // NOLINTNEXTLINE(modernize-use-nodiscard): some tests want only the frames
    Report run(std::vector<Technique> techniques, Schedule schedule = {.frames = 20, .warmup = 0}) const {
        return compare(bench, workload, {std::move(techniques), schedule}).report;
    }

    [[nodiscard]] Report runSpelled(std::string_view list) const {
        return compare(bench, workload, {.schedule = {.frames = 20, .warmup = 0}, .candidates = parseCandidates(list)})
            .report;
    }
};

}  // namespace raygauge::test
