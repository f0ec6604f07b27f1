#include "viewer/shortcuts.hpp"

#include <SDL_clipboard.h>

#include <algorithm>

#include "raygauge/names.hpp"

namespace raygauge::viewer {
namespace {

size_t sideFor(bool shifted) {
    return shifted ? rightSide : leftSide;
}

void stepFalloff(Model& model, bool backwards) {
    constexpr size_t curves = wordsOf<FalloffCurve>.size();
    FalloffCurve& curve = model.job.params.lights.falloff.curve;
    curve = static_cast<FalloffCurve>((static_cast<size_t>(curve) + (backwards ? curves - 1 : 1)) % curves);
}

void stepExposure(Model& model, bool down) {
    model.exposure = std::clamp(model.exposure + (down ? -0.5F : 0.5F), -100.0F, 100.0F);
}

void paste(Model& model, bool shifted) {
    const std::unique_ptr<char, void (*)(void*)> pasted(SDL_GetClipboardText(), SDL_free);
    model.paste(sideFor(shifted), pasted.get());
}

void copySpelling(Model& model, bool shifted) {
    const RenderParams& params = model.job.params;
    model.copyWanted = params.spelling(sideFor(shifted && params.isSplit()));
}

void dismiss(Model& model, bool /*shifted*/) {
    model.showsKeys = model.screenshotWanted = false;
    model.notices.clear();
}

constexpr auto table = std::to_array<Shortcut>({
    {"W A S D, arrows", "Fly; Q and E go down and up, and Shift is faster"},
    {"Right drag", "Look around"},
    {"Left drag, one finger", "Orbit"},
    {"Middle or Shift drag, two fingers", "Pan"},
    {"Wheel, pinch", "Zoom"},
    {"1 to 9", "The scene's cameras"},
    {"N", "The next camera, saved view or automatic view", SDLK_n,
     [](Model& model, bool shifted) { model.nextView(shifted); }},
    {"K", "Keep this view in a config file", SDLK_k, [](Model& model, bool) { model.saveView(); }},
    {"F", "Frame everything", SDLK_f, [](Model& model, bool) { model.frameEverything(); }},
    {"T", "The next preset; with Shift, the one before", SDLK_t,
     [](Model& model, bool shifted) { model.nextPreset(leftSide, shifted); }},
    {"V", "Split the view", SDLK_v, [](Model& model, bool) { model.toggleSplit(); }},
    {"R", "The next preset on the right", SDLK_r,
     [](Model& model, bool shifted) { model.nextPreset(rightSide, shifted); }},
    {"G", "The soft reference, in place of the left technique", SDLK_g,
     [](Model& model, bool) { model.job.params.showsReference = !model.job.params.showsReference; }},
    {"Enter", "Type a technique; with Shift, for the right", SDLK_RETURN,
     [](Model& model, bool shifted) { model.openPrompt(sideFor(shifted)); }},
    {"Ctrl+C", "Copy the technique; with Shift, the right one", SDLK_c, copySpelling, true},
    {"Ctrl+V", "Paste a technique; with Shift, on the right", SDLK_v, paste, true},
    {"B", "The next debug view", SDLK_b, [](Model& model, bool shifted) { model.nextDebugView(shifted); }},
    {"L", "The next falloff", SDLK_l, stepFalloff},
    {"X", "More exposure; with Shift, less", SDLK_x, stepExposure},
    {"M", "Meter the exposure from the picture", SDLK_m, [](Model& model, bool) { model.meterExposure(); }},
    {"Space", "Play or pause", SDLK_SPACE, [](Model& model, bool) { model.playing = !model.playing; }},
    {"P", "Save a screenshot", SDLK_p, [](Model& model, bool) { model.screenshotWanted = true; }},
    {"C", "Copy the render command; with Shift, compare", SDLK_c,
     [](Model& model, bool shifted) { model.copyCommand(shifted ? CommandKind::Compare : CommandKind::Render); }},
    {"Drop a file, or paste its path", "Open a scene"},
    {"Tab", "Hide or show the panels", SDLK_TAB, [](Model& model, bool) { model.showsWidgets = !model.showsWidgets; }},
    {"H, F1", "This list", SDLK_h, [](Model& model, bool) { model.showsKeys = !model.showsKeys; }},
    {"Esc", "Close it, clear messages, or cancel a screenshot", SDLK_ESCAPE, dismiss},
    {"Ctrl+Q", "Quit", SDLK_q, [](Model& model, bool) { model.quitting = true; }, true},
});

}  // namespace

std::span<const Shortcut> shortcuts() {
    return table;
}

void pressKey(const SDL_Keysym& key, Model& model) {
    if (!model.job.scene && key.sym != SDLK_q) return;
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_9)
        model.jumpToCamera(key.scancode - SDL_SCANCODE_1);
    const SDL_Keycode code = key.sym == SDLK_F1 ? SDL_Keycode{SDLK_h} : key.sym;
    for (const Shortcut& shortcut : table) {
        if (shortcut.act != nullptr && shortcut.code == code && shortcut.control == ((key.mod & KMOD_CTRL) != 0))
            shortcut.act(model, (key.mod & KMOD_SHIFT) != 0);
    }
}

}  // namespace raygauge::viewer
