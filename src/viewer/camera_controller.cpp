#include "viewer/camera_controller.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

namespace raygauge::viewer {
namespace {

constexpr double orbitPerHeight = 3.0;  // radians, for a drag as long as the window is high
constexpr double zoomPerNotch = 1.2;
constexpr double shiftSpeedup = 4.0;

}  // namespace

void CameraController::handle(const SDL_Event& event, Captured captured, const glm::dvec2& windowSize,
                              Viewpoint& viewpoint) {
    const auto fingerPlace = [&] { return glm::dvec2(event.tfinger.x, event.tfinger.y) * windowSize / windowSize.y; };
    switch (event.type) {
        case SDL_KEYDOWN:
            if (!captured.keyboard && (event.key.keysym.mod & KMOD_CTRL) == 0) keys_.insert(event.key.keysym.scancode);
            break;
        case SDL_KEYUP: keys_.erase(event.key.keysym.scancode); break;
        case SDL_MOUSEBUTTONDOWN:
            // SDL reports the first finger as a mouse too, which is for the widgets.
            if (!captured.pointer && event.button.which != SDL_TOUCH_MOUSEID) button_ = event.button.button;
            break;
        case SDL_MOUSEBUTTONUP: button_ = 0; break;
        case SDL_MOUSEMOTION: drag(glm::dvec2(event.motion.xrel, event.motion.yrel) / windowSize.y, viewpoint); break;
        case SDL_MOUSEWHEEL:
            if (!captured.pointer && event.wheel.y != 0) viewpoint.zoom(std::pow(zoomPerNotch, event.wheel.y));
            break;
        case SDL_FINGERDOWN:
            if (!captured.pointer) fingers_[event.tfinger.fingerId] = fingerPlace();
            break;
        case SDL_FINGERUP: fingers_.erase(event.tfinger.fingerId); break;
        case SDL_FINGERMOTION: moveFinger(event.tfinger.fingerId, fingerPlace(), viewpoint); break;
        default: break;
    }
}

void CameraController::fly(double distance, Viewpoint& viewpoint) const {
    if (flying()) viewpoint.fly(distance * (shifted() ? shiftSpeedup : 1.0) * glm::normalize(heading()));
}

void CameraController::drag(const glm::dvec2& shift, Viewpoint& viewpoint) const {
    if (button_ == SDL_BUTTON_MIDDLE || (button_ == SDL_BUTTON_LEFT && shifted())) {
        viewpoint.pan(shift);
    } else if (button_ == SDL_BUTTON_LEFT) {
        viewpoint.orbit(orbitPerHeight * shift);
    } else if (button_ == SDL_BUTTON_RIGHT) {
        viewpoint.look(2.0 * viewpoint.fov().value_or(1.0F) * shift);
    }
}

void CameraController::moveFinger(SDL_FingerID finger, const glm::dvec2& place, Viewpoint& viewpoint) {
    const auto moved = fingers_.find(finger);
    if (moved == fingers_.end()) return;
    const glm::dvec2 before = std::exchange(moved->second, place);
    if (fingers_.size() == 1) viewpoint.orbit(orbitPerHeight * (place - before));
    if (fingers_.size() != 2) return;

    constexpr double fingertip = 0.01;  // keeps the ratio finite when the fingers meet
    const glm::dvec2 other = moved == fingers_.begin() ? fingers_.rbegin()->second : fingers_.begin()->second;
    viewpoint.pan(0.5 * (place - before));
    viewpoint.zoom(std::max(glm::distance(place, other), fingertip) /
                   std::max(glm::distance(before, other), fingertip));
}

// Scancodes name places on the keyboard, so W, A, S and D stay a cluster in any layout.
glm::dvec3 CameraController::heading() const {
    const auto axis = [&](SDL_Scancode back, SDL_Scancode forth) {
        return static_cast<double>(keys_.count(forth)) - static_cast<double>(keys_.count(back));
    };
    return {axis(SDL_SCANCODE_A, SDL_SCANCODE_D) + axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT),
            axis(SDL_SCANCODE_Q, SDL_SCANCODE_E),
            axis(SDL_SCANCODE_S, SDL_SCANCODE_W) + axis(SDL_SCANCODE_DOWN, SDL_SCANCODE_UP)};
}

bool CameraController::shifted() const {
    return keys_.contains(SDL_SCANCODE_LSHIFT) || keys_.contains(SDL_SCANCODE_RSHIFT);
}

}  // namespace raygauge::viewer
