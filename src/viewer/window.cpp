#include "viewer/window.hpp"

#include <SDL.h>
#include <SDL_vulkan.h>
#include <fmt/core.h>
#include <imgui.h>
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>

#include "raygauge/error.hpp"

namespace raygauge::viewer {
namespace {

[[noreturn]] void failToOpen(std::string_view cause) {
    throw DeviceError(fmt::format("cannot open a window: {}; `raygauge render` makes pictures without one", cause));
}

ImGuiStyle panelStyle() {
    ImGuiStyle style;
    style.WindowRounding = style.PopupRounding = 6.0F;
    style.FrameRounding = style.GrabRounding = 3.0F;
    style.WindowBorderSize = 0.0F;
    style.ScrollbarSize = 10.0F;
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, const ImVec4& color) {
        for (const ImGuiCol part : parts) style.Colors[part] = color;
    };
    paint({ImGuiCol_WindowBg}, {0.07F, 0.08F, 0.10F, 0.9F});
    paint({ImGuiCol_PopupBg}, {0.12F, 0.13F, 0.16F, 1.0F});
    paint({ImGuiCol_TextDisabled}, {0.6F, 0.62F, 0.66F, 1.0F});
    paint({ImGuiCol_FrameBg}, {1.0F, 1.0F, 1.0F, 0.08F});
    paint({ImGuiCol_Header, ImGuiCol_Button}, {1.0F, 1.0F, 1.0F, 0.15F});
    paint({ImGuiCol_SliderGrab}, {0.24F, 0.5F, 0.85F, 0.7F});
    return style;
}

void loadFont(float scale, float pixelsPerUnit) {
    static constexpr std::array<ImWchar, 5> latinGreekAndCyrillic{0x20, 0x17F, 0x370, 0x4FF, 0};
    ImGuiIO& io = ImGui::GetIO();
    ImFontConfig font;
    font.SizePixels = std::round(15.0F * scale * pixelsPerUnit);
    io.FontGlobalScale = 1.0F / pixelsPerUnit;
    io.Fonts->Clear();
    if (std::filesystem::exists(RAYGAUGE_FONT)) {
        io.Fonts->AddFontFromFileTTF(RAYGAUGE_FONT, font.SizePixels, &font, latinGreekAndCyrillic.data());
    } else {
        io.Fonts->AddFontDefault(&font);
    }
}

/// Before 1.87, Dear ImGui sees only which keys are down when a frame starts. On a slow frame it would miss a tap of
/// Enter or Backspace, so each press and release of such a key gets a frame of its own. Typed letters have a queue.
bool needsOwnFrame([[maybe_unused]] const SDL_Event& event) {
#if IMGUI_VERSION_NUM < 18700
    if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return false;
    const SDL_Keysym& key = event.key.keysym;
    const bool control = (key.mod & KMOD_CTRL) != 0;
    // Its backend reads the modifiers' newest state, which may be that of events still in the queue.
    ImGui::GetIO().KeyCtrl = control;
    ImGui::GetIO().KeyShift = (key.mod & KMOD_SHIFT) != 0;
    return control || key.sym < SDLK_SPACE || key.sym >= SDLK_DELETE;
#else
    return false;
#endif
}

}  // namespace

Window::Video::Video() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // Without a display, SDL either fails or settles for a driver that shows nothing.
    const std::string_view driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : "dummy";
    if (driver == "offscreen" || driver == "dummy") {
        SDL_Quit();
        failToOpen("there is no display");
    }
}

Window::Video::~Video() {
    SDL_Quit();
}

Window::Window(std::optional<float> uiScale)
    : window_(SDL_CreateWindow("Raygauge", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 640, 360,
                               SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN),
              SDL_DestroyWindow),
      uiScale_(uiScale) {
    if (!window_) failToOpen(SDL_GetError());
    widgets_ = ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplSDL2_InitForVulkan(handle());
}

Window::~Window() {
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext(widgets_);
}

void Window::show(std::optional<glm::uvec2> pixels, float screenFraction) {
    SDL_Rect screen{0, 0, 1920, 1080};
    SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(handle()), &screen);
    const glm::vec2 room(screen.w, screen.h);
    const float width = std::min({std::max(screenFraction * room.x, 960.0F), room.x, room.y * 16 / 9});
    const glm::ivec2 units = pixels ? glm::vec2(*pixels) / pixelsPerUnit() : glm::vec2(width, width * 9 / 16);
    SDL_SetWindowSize(handle(), units.x, units.y);
    SDL_SetWindowPosition(handle(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    SDL_ShowWindow(handle());
}

std::vector<SDL_Event> Window::takeEvents(std::chrono::milliseconds timeout) {
    SDL_WaitEventTimeout(nullptr, static_cast<int>(timeout.count()));
    std::vector<SDL_Event> events;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        // Tab hides the widgets here, and must not also move among them.
        const bool tab = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_TAB;
        if (!tab || ImGui::GetIO().WantTextInput) ImGui_ImplSDL2_ProcessEvent(&event);
        events.push_back(event);
        if (needsOwnFrame(event)) break;
    }
    return events;
}

void Window::wake() {
    SDL_Event event{.type = SDL_USEREVENT};
    SDL_PushEvent(&event);
}

bool Window::rescale() {
    const glm::vec2 scales(uiScale_.value_or(displayScale()), pixelsPerUnit());
    if (scales == scales_) return false;
    scales_ = scales;
    ImGui::GetStyle() = panelStyle();
    ImGui::GetStyle().ScaleAllSizes(scales.x);
    loadFont(scales.x, scales.y);
    return true;
}

void Window::beginFrame() {
    ImGui_ImplSDL2_NewFrame();
#if IMGUI_VERSION_NUM < 18700
    // That backend asks for the global pointer, which SDL under X11 does not update when a program moves it.
    if (glm::ivec2 pointer; SDL_GetMouseFocus() != nullptr) {
        SDL_GetMouseState(&pointer.x, &pointer.y);
        ImGui::GetIO().MousePos = {static_cast<float>(pointer.x), static_cast<float>(pointer.y)};
    }
#endif
    ImGui::NewFrame();
}

void Window::setTitle(const std::string& title) {
    if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

bool Window::visible() const {
    const glm::uvec2 area = pixels();
    return (SDL_GetWindowFlags(handle()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) == 0 && area.x > 0 && area.y > 0;
}

glm::uvec2 Window::size() const {
    glm::ivec2 units;
    SDL_GetWindowSize(handle(), &units.x, &units.y);
    return units;
}

glm::uvec2 Window::pixels() const {
    glm::ivec2 area;
    SDL_Vulkan_GetDrawableSize(handle(), &area.x, &area.y);
    return area;
}

float Window::pixelsPerUnit() const {
    return std::max(std::round(4.0F * static_cast<float>(pixels().x) / static_cast<float>(size().x)) / 4.0F, 1.0F);
}

// Wayland scales the window's units. X11 leaves it to the program.
float Window::displayScale() const {
    constexpr float plainDpi = 96.0F;
    float dpi = plainDpi;
    if (pixelsPerUnit() == 1.0F) SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(handle()), nullptr, &dpi, nullptr);
    return std::clamp(std::floor(4.0F * dpi / plainDpi + 0.1F) / 4.0F, 1.0F, 4.0F);
}

}  // namespace raygauge::viewer
