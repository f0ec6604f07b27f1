#pragma once

#include <deque>

#include "viewer/render_thread.hpp"

namespace raygauge::viewer {

using Clock = std::chrono::steady_clock;

/// A message at the bottom of the window.
struct Notice {
    std::string text;
    bool error = false;
    Clock::time_point expiry;
};

/// What the user is waiting for.
struct Activity {
    std::string text;
    std::optional<float> progress;
};

/// The box in which a technique is being typed.
struct Prompt {
    size_t side = leftSide;
    std::array<char, 1024> text{};
    std::string error;  ///< Why the last entry was refused.
};

/// The viewer's whole state. Keys and widgets only change it; the main loop then does what it asks for.
class Model {
public:
    static constexpr size_t historyLength = 120;

    /// Throws if the first techniques cannot be drawn. The options must outlive the model.
    Model(const LaunchOptions& launch, Device device);

    Job job;  ///< Change its techniques through the functions below, which check them.
    float exposure = 0.0F;
    float divider = 0.5F;
    float speed = 1.0F;
    bool playing = false;
    bool autoScale = false;
    bool vsync = true;
    bool showsWidgets = true;
    bool showsKeys = false;
    std::optional<Prompt> prompt;

    std::optional<std::filesystem::path> fileWanted;
    std::optional<std::string> copyWanted;  ///< For the clipboard and the standard output.
    bool screenshotWanted = false;          ///< Holds the view still until its picture is finished.
    std::vector<NamedView> savedViews;      ///< The config file's, and the user's since.
    bool viewsFileWanted = false;
    bool quitting = false;

    Picture shown;
    std::optional<uint32_t> heatMapMax;  ///< The count at the top of the heat scale, if the picture shows counts.
    std::deque<FrameTiming> history;
    std::optional<Activity> activity;
    std::deque<Notice> notices;

    [[nodiscard]] const DeviceInfo& deviceInfo() const { return device_.info(); }
    /// Those of the config file.
    [[nodiscard]] std::span<const Candidate> namedTechniques() const { return launch_->namedTechniques; }
    /// What the device lacks for this technique. One that traces no rays does not need its preset's tracer.
    [[nodiscard]] std::optional<std::string> whyUnsupported(const Candidate& technique) const;

    /// Shows a technique on one side; a right side splits the view. If it cannot be drawn, says why and changes
    /// nothing.
    void setTechnique(size_t side, Candidate technique);
    /// The same from a spelling or a config file's name. Throws Error, and changes nothing, if that cannot be drawn.
    void enterTechnique(size_t side, std::string_view text);
    /// Moves to the next preset, or the one before, that can be drawn with the side's overrides.
    void nextPreset(size_t side, bool backwards);
    void toggleSplit();
    void openPrompt(size_t side);
    /// Takes a technique for this side, or the path of a scene to open.
    void paste(size_t side, std::string_view text);

    /// Keeps the techniques and the settings, and takes the rest from the scene.
    void open(std::shared_ptr<const LoadedScene> scene);
    void frameEverything();
    void jumpToCamera(size_t index);
    /// Steps through the scene's cameras, the saved views and the automatic ones.
    void nextView(bool backwards);
    void saveView();
    void meterExposure();
    void nextDebugView(bool backwards);
    /// None if at least one side can show it.
    [[nodiscard]] std::optional<std::string> whyNoDebugView(DebugView view) const;
    void copyCommand(CommandKind kind);

    void notify(std::string text, bool error = false);
    /// In the window, and as a warning.
    void showError(std::string_view message);

private:
    void requireDrawable(const Candidate& technique) const;
    [[nodiscard]] bool canDraw(const Candidate& technique) const;
    /// Throws as requireDrawable does.
    void place(size_t side, Candidate technique);
    /// What goes on the right when the view is split and the user names nothing.
    [[nodiscard]] Candidate defaultRight() const;

    const LaunchOptions* launch_;
    Device device_;
    std::optional<Candidate> lastRight_;  // comes back when the view is split again
    std::optional<size_t> viewIndex_;     // where nextView last stopped
};

}  // namespace raygauge::viewer
