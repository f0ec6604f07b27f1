#pragma once

#include <deque>

#include "viewer/render_thread.hpp"

namespace raygauge::viewer {

using Clock = std::chrono::steady_clock;

struct Notice {
    std::string text;
    bool error = false;
    Clock::time_point expiry;
};

struct Activity {
    std::string text;
    std::optional<float> progress;
};

/// The viewer's whole state. Keys and widgets only change it; the main loop then does what it asks for.
struct Model {
    static constexpr size_t historyLength = 120;

    DeviceInfo device;
    std::array<std::optional<std::string>, allTechniques.size()> whyUnsupported;

    Job job;
    float exposure = 0.0F;
    float divider = 0.5F;
    float speed = 1.0F;
    bool playing = false;
    bool autoScale = false;
    bool vsync = true;
    bool showsWidgets = true;
    bool showsKeys = false;

    std::optional<std::filesystem::path> fileWanted;
    std::optional<CommandKind> commandWanted;
    bool screenshotWanted = false;  ///< Holds the view still until its picture is finished.
    bool quitting = false;

    Picture shown;
    std::optional<uint32_t> heatMapMax;  ///< Of its heat scale.
    std::deque<FrameTiming> history;
    std::optional<Activity> activity;
    std::deque<Notice> notices;

    /// Keeps the techniques and the settings, and takes the rest from the scene.
    void open(std::shared_ptr<const LoadedScene> scene);
    void frameEverything();
    void jumpToCamera(size_t index);
    void toggleSplit();
    void meterExposure();
    /// The supported technique after this one, or before it.
    [[nodiscard]] Technique nextTechnique(Technique current, bool backwards) const;
    void nextDebugView(bool backwards);
    /// None if at least one side can show it.
    [[nodiscard]] std::optional<std::string> whyNoDebugView(DebugView view) const;
    void notify(std::string text, bool error = false);
};

}  // namespace raygauge::viewer
