#pragma once

#include <imgui.h>

#include <array>
#include <functional>
#include <optional>
#include <string>

#include "raygauge/names.hpp"

// What the panels are made of.
namespace raygauge::viewer {

/// The colours that mark the left and the right side of a split view.
inline constexpr std::array<ImU32, 2> sideColors{IM_COL32(110, 180, 255, 255), IM_COL32(255, 180, 90, 255)};
inline constexpr ImU32 errorColor = IM_COL32(255, 130, 120, 255);

/// This many times the font's size. Lengths are given so, to follow the display's density.
[[nodiscard]] float em(float count);

/// Begins a frameless window that fits its contents. Its `anchor`, from (0, 0) at the top left to (1, 1) at the bottom
/// right, is put at `place`.
void beginFloating(const char* name, const ImVec2& place, const ImVec2& anchor, ImGuiWindowFlags flags = 0);

/// Takes the text as it is, not as a format.
void label(const std::string& text, ImU32 color = ImGui::GetColorU32(ImGuiCol_Text));
void dimLabel(const std::string& text);
/// Shown while the pointer is over the last widget.
void tooltip(const std::string& text);

/// Breaks a technique's spelling into lines of this width, between its overrides. Dear ImGui would break inside words.
[[nodiscard]] std::string wrapSpelling(std::string_view spelling, float width);

struct Entry {
    std::string name;
    std::optional<std::string> whyUnavailable;  ///< Greys it out.
};

/// A drop-down list. Returns the entry that the user has just picked.
[[nodiscard]] std::optional<size_t> dropdown(const char* title, const std::string& current, size_t count,
                                             const std::function<Entry(size_t)>& entry);

template <typename Enum>
void enumDropdown(const char* title, Enum& value) {
    const auto entry = [](size_t index) { return Entry{word(static_cast<Enum>(index))}; };
    if (const auto picked = dropdown(title, word(value), wordsOf<Enum>.size(), entry))
        value = static_cast<Enum>(*picked);
}

/// A value outside the range stays as it is until the slider moves. These return whether it did.
bool slider(const char* title, float& value, float min, float max, const char* format, ImGuiSliderFlags flags = 0);
bool slider(const char* title, uint32_t& value, uint32_t min, uint32_t max);

/// Makes room for a plot across the window, and maps fractions of its width and height, from the lower left, onto it.
class Plot {
public:
    Plot(float width, float height);
    [[nodiscard]] ImVec2 at(float x, float y) const;
    /// Joins `count` evenly spaced heights.
    void curve(size_t count, const std::function<float(size_t)>& height, ImU32 color, float right = 1.0F) const;

private:
    ImVec2 corner_;
    ImVec2 size_;
};

}  // namespace raygauge::viewer
