#pragma once

#include <SDL_events.h>

#include <chrono>
#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct ImGuiContext;

namespace raygauge::viewer {

/// The SDL window, and the Dear ImGui context that takes its input. It opens hidden.
class Window {
public:
    /// Throws DeviceError when there is no display. No scale means the one that suits the display.
    explicit Window(std::optional<float> uiScale);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// A size is in pixels. Without one, the window takes up this fraction of the screen's width.
    void show(std::optional<glm::uvec2> pixels, float screenFraction);
    /// Waits up to this long for an event, then takes those that are queued and shows them to Dear ImGui.
    [[nodiscard]] static std::vector<SDL_Event> takeEvents(std::chrono::milliseconds timeout);
    /// Ends that wait, from any thread.
    static void wake();

    /// Builds the font and the style anew if the display's density has changed, and returns whether it did.
    bool rescale();
    static void beginFrame();
    void setTitle(const std::string& title);

    [[nodiscard]] SDL_Window* handle() const { return window_.get(); }
    [[nodiscard]] bool visible() const;
    /// In the units of mouse events, which on some dense displays are several pixels.
    [[nodiscard]] glm::uvec2 size() const;
    [[nodiscard]] glm::uvec2 pixels() const;

private:
    struct Video {
        Video();
        Video(const Video&) = delete;
        Video& operator=(const Video&) = delete;
        ~Video();
    };

    [[nodiscard]] float pixelsPerUnit() const;
    [[nodiscard]] float displayScale() const;

    Video video_;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
    ImGuiContext* widgets_ = nullptr;
    std::optional<float> uiScale_;
    glm::vec2 scales_{0.0F};  // of the widgets, and of the window's units
};

}  // namespace raygauge::viewer
