#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "raygauge/views.hpp"
#include "viewer/render_params.hpp"

namespace raygauge::viewer {

enum class CommandKind : uint8_t { Render, Compare };

/// A scene to show, and a function that writes the command line that draws a view of it.
struct Document {
    Workload workload;  ///< Its settings are not used.
    std::function<std::string(CommandKind, const RenderParams&, float exposure)> commandLine;
    std::vector<NamedView> views;  ///< Those of the config file.
};

/// How the viewer starts, and all that it needs from the program around it.
struct LaunchOptions {
    /// Called on a thread of its own, with a file that the user opened, or with none for the first scene.
    std::function<Document(const std::optional<std::filesystem::path>&)> load;
    DeviceOptions device;
    Candidate left = candidateOf({});
    std::optional<Candidate> right;          ///< Splits the view.
    std::vector<Candidate> namedTechniques;  ///< Those of the config file.
    Settings settings;  ///< What the flags set. The next two fields replace its size and its samples.
    std::optional<glm::uvec2> windowSize;
    std::optional<uint32_t> samples;
    uint32_t stride = 1;
    std::optional<bool> autoScale;  ///< None adapts on a software driver only.
    std::optional<float> uiScale;   ///< None suits the display.
    bool vsync = true;
    std::filesystem::path screenshotFolder;
    ReferenceOptions reference;  ///< A soft one starts in place of the left technique.

    std::function<void(std::string_view)> printResult;
    Warn warn = ignoreWarning;
    std::function<bool()> interrupted;
};

/// Returns when the window is closed. Throws DeviceError when there is no display, and whatever keeps the first picture
/// from being shown. Later faults are shown in the window.
void run(const LaunchOptions& launch);

}  // namespace raygauge::viewer
