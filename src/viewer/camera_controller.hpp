#pragma once

#include <SDL_events.h>

#include <map>
#include <set>

#include "viewer/viewpoint.hpp"

namespace raygauge::viewer {

/// Moves a viewpoint by keys, mouse and touch.
class CameraController {
public:
    /// The input that the panels have captured. It starts no move, but a release still ends one that is under way.
    struct Captured {
        bool pointer = false;
        bool keyboard = false;
    };

    /// The window's size is in the units of mouse events.
    void handle(const SDL_Event& event, Captured captured, const glm::dvec2& windowSize, Viewpoint& viewpoint);
    /// Flies this many metres in the direction of the held keys, and farther with Shift.
    void fly(double distance, Viewpoint& viewpoint) const;
    [[nodiscard]] bool flying() const { return heading() != glm::dvec3(0.0); }

private:
    void drag(const glm::dvec2& shift, Viewpoint& viewpoint) const;
    void moveFinger(SDL_FingerID finger, const glm::dvec2& place, Viewpoint& viewpoint);
    [[nodiscard]] glm::dvec3 heading() const;
    [[nodiscard]] bool shifted() const;

    std::set<SDL_Scancode> keys_;
    uint8_t button_ = 0;
    std::map<SDL_FingerID, glm::dvec2> fingers_;  // positions, in units of the window's height
};

}  // namespace raygauge::viewer
