#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>
#include <optional>
#include <ostream>
#include <utility>

#include "raygauge/candidate.hpp"
#include "raygauge/device.hpp"

namespace raygauge {

inline void PrintTo(Technique technique, std::ostream* stream) {
    *stream << name(technique);
}

}  // namespace raygauge

namespace raygauge::test {

/// Any message from such a device is a failure. RAYGAUGE_NO_VALIDATION=1 runs without the validation layer, and
/// RAYGAUGE_DEVICE picks a device by name or index.
inline DeviceOptions testDeviceOptions() {
    const char* selector = std::getenv("RAYGAUGE_DEVICE");
    return {.selector = selector != nullptr ? selector : "",
            .validation = std::getenv("RAYGAUGE_NO_VALIDATION") == nullptr,
            .warn = [](std::string_view message) { ADD_FAILURE() << message; }};
}

/// Closes the device while a message about a leak can still fail the run.
struct DeviceEnvironment : testing::Environment {
    void TearDown() override { device.reset(); }

    std::optional<Device> device;
};

inline auto* const deviceEnvironment =
    static_cast<DeviceEnvironment*>(testing::AddGlobalTestEnvironment(new DeviceEnvironment));

/// One for all of a program's tests.
inline const Device& sharedDevice() {
    if (!deviceEnvironment->device) deviceEnvironment->device.emplace(testDeviceOptions());
    return *deviceEnvironment->device;
}

inline bool runsAllTests() {
    return std::getenv("RAYGAUGE_ALL_TESTS") != nullptr;
}

inline constexpr Technique byRaysAlone{Method::Full, Backend::Compute};

/// Small enough for a software driver.
inline constexpr Settings testSettings{.width = 64, .height = 48, .shadowMemoryMiB = 16};

/// A renderer with its scene, in a pose that the test may change.
struct Rig {
    Rig(Technique technique, PreparedScene preparedScene, const Settings& settings)
        : prepared(std::move(preparedScene)),
          pose(prepared.scene()),
          renderer(sharedDevice().createRenderer(technique, prepared, settings)) {}

    [[nodiscard]] Image render(const View& view) const { return renderer->render(pose, view); }

    /// Exactly one frame, where render() may take several to settle.
    // NOLINTNEXTLINE(modernize-use-nodiscard): some tests want only the picture
    FrameResult drawFrame(const View& view, const FrameOptions& options = {}) const {
        renderer->submit(pose, view, options);
        return renderer->finish();
    }

    PreparedScene prepared;
    Pose pose;
    std::unique_ptr<Renderer> renderer;
};

/// Runs a test once for each technique that the device has.
class TechniqueTest : public testing::TestWithParam<Technique> {
protected:
    void SetUp() override {
        const Device& device = sharedDevice();
        const std::optional<std::string> reason = device.whyUnsupported(GetParam());
        if (!reason) return;
        // Otherwise a fault in feature detection would pass as a row of skips.
        if (device.info().software && GetParam().method != Method::CubeMap) FAIL() << *reason;
        GTEST_SKIP() << *reason;
    }

    [[nodiscard]] static Rig rigFor(Scene scene, const Settings& settings = testSettings) {
        return {GetParam(), PreparedScene(std::move(scene)), settings};
    }

    [[nodiscard]] static bool tracesShadows() {
        return GetParam().method == Method::Full || GetParam().method == Method::Hybrid;
    }
};

/// Runs a test once for each of some techniques with overrides.
class SpelledTest : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        const std::optional<std::string> reason = sharedDevice().whyUnsupported(candidate.preset);
        const bool openGl = candidate.preset.backend == Backend::OpenGl;
        if (!reason || !(openGl || choices().tracesRays())) return;
        if (sharedDevice().info().software && !openGl) FAIL() << *reason;
        GTEST_SKIP() << *reason;
    }

    [[nodiscard]] Choices choices() const { return choicesOf(candidate.preset, candidate.applyTo({})); }

    [[nodiscard]] Rig rigFor(Scene scene, const Settings& settings = testSettings) const {
        return {candidate.preset, PreparedScene(std::move(scene)), candidate.applyTo(settings)};
    }

    const Candidate candidate = parseCandidate(GetParam());
};

/// A technique's spelling, as GoogleTest can name it.
inline std::string identifier(std::string spelling) {
    std::ranges::replace_if(spelling, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    return spelling;
}

inline std::string parameterName(const testing::TestParamInfo<Technique>& parameter) {
    return identifier(name(parameter.param));
}

}  // namespace raygauge::test

#define FOR_ALL_TECHNIQUES(Suite) \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(raygauge::allTechniques), raygauge::test::parameterName)

#define FOR_SPELLINGS(Suite, ...)                                                               \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(std::vector<std::string>{__VA_ARGS__}), \
                             [](const auto& parameter) { return raygauge::test::identifier(parameter.param); })
