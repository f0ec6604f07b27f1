#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "raygauge/bench.hpp"
#include "viewer/choices.hpp"

namespace raygauge::viewer {

enum class CommandKind : uint8_t { Render, Compare };

/// A scene to show, and the way back from a view of it to a command line.
struct Document {
    Workload workload;  ///< Its settings are not used.
    std::function<std::string(CommandKind, const Choices&, float exposure)> commandLine;
};

/// How the viewer starts, and all that it needs from the program around it.
struct Launch {
    /// Called on a thread of its own, with a file that the user opened, or with none for the first scene.
    std::function<Document(const std::optional<std::filesystem::path>&)> load;
    DeviceOptions device;
    Technique technique;
    std::optional<Technique> rival;
    Settings settings;  ///< But for the two below.
    std::optional<glm::uvec2> windowSize;
    std::optional<uint32_t> samples;
    uint32_t stride = 1;
    std::optional<bool> adaptiveScale;  ///< None adapts on a software driver only.
    std::optional<float> uiScale;       ///< None suits the display.
    bool vsync = true;
    std::filesystem::path screenshotFolder;

    std::function<void(std::string_view)> printResult;
    Warn warn;
    std::function<bool()> interrupted;
};

/// Returns when the window is closed. Throws DeviceError when there is no display, and whatever keeps the first picture
/// from being shown. Later faults are shown in the window.
void run(const Launch& launch);

}  // namespace raygauge::viewer
