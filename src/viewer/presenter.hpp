#pragma once

#include <memory>

#include "raygauge/device.hpp"
#include "viewer/backdrop.hpp"

struct ImDrawData;

namespace raygauge::viewer {

class Window;

/// Puts frames on the screen, two in flight. It has a Vulkan device of its own, so it shows any technique's picture in
/// the same way, and the renderers are exactly those that are measured.
class Presenter {
public:
    /// Uses the GPU that renders, if that one can reach the display. The window must outlive the presenter.
    Presenter(const Window& window, const DeviceOptions& options, const DeviceInfo& rendering);
    Presenter(const Presenter&) = delete;
    Presenter& operator=(const Presenter&) = delete;
    ~Presenter();

    /// Call before the first frame, and whenever Dear ImGui's font has changed.
    void loadFont();
    /// Returns false if the frame must be drawn again, as when the window changed under it.
    [[nodiscard]] bool present(const Backdrop& backdrop, const ImDrawData& widgets, bool vsync);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace raygauge::viewer
