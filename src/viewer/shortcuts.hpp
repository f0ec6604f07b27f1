#pragma once

#include <SDL_keyboard.h>

#include <span>

#include "viewer/model.hpp"

namespace raygauge::viewer {

/// A line in the list of keys, and what the key does. A line with no action only describes input handled elsewhere.
struct Shortcut {
    const char* keys = "";
    const char* help = "";
    SDL_Keycode code = SDLK_UNKNOWN;
    void (*act)(Model& model, bool shifted) = nullptr;
    bool control = false;
};

[[nodiscard]] std::span<const Shortcut> shortcuts();

void pressKey(const SDL_Keysym& key, Model& model);

}  // namespace raygauge::viewer
