#include "viewer/ui/widgets.hpp"

#include <algorithm>

namespace raygauge::viewer {

float em(float count) {
    return count * ImGui::GetFontSize();
}

void beginFloating(const char* name, const ImVec2& place, const ImVec2& anchor, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(place, ImGuiCond_Always, anchor);
    // A message that took the focus as it appeared would cancel a click or a drag, and close an open list.
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing);
}

void label(const std::string& text, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopStyleColor();
}

void dimLabel(const std::string& text) {
    label(text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
}

void tooltip(const std::string& text) {
    if (!ImGui::IsItemHovered()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(30));
    label(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

std::string wrapSpelling(std::string_view spelling, float width) {
    std::string wrapped;
    size_t lineStart = 0;
    while (!spelling.empty()) {
        const std::string part(spelling.substr(0, spelling.find('+', 1)));
        spelling.remove_prefix(part.size());
        if (!wrapped.empty() && ImGui::CalcTextSize((wrapped.substr(lineStart) + part).c_str()).x > width) {
            wrapped += '\n';
            lineStart = wrapped.size();
        }
        wrapped += part;
    }
    return wrapped;
}

std::optional<size_t> dropdown(const char* title, const std::string& current, size_t count,
                               const std::function<Entry(size_t)>& entry) {
    if (!ImGui::BeginCombo(title, current.c_str(), ImGuiComboFlags_HeightLarge)) return std::nullopt;
    std::optional<size_t> picked;
    for (size_t index = 0; index < count; ++index) {
        const auto [name, whyUnavailable] = entry(index);
        if (whyUnavailable) {
            dimLabel(name + ": " + *whyUnavailable);
        } else if (ImGui::Selectable(name.c_str(), name == current)) {
            picked = index;
        }
    }
    ImGui::EndCombo();
    return picked;
}

bool slider(const char* title, float& value, float min, float max, const char* format, ImGuiSliderFlags flags) {
    return ImGui::SliderFloat(title, &value, min, max, format, flags | ImGuiSliderFlags_AlwaysClamp);
}

bool slider(const char* title, uint32_t& value, uint32_t min, uint32_t max) {
    return ImGui::SliderScalar(title, ImGuiDataType_U32, &value, &min, &max, "%u", ImGuiSliderFlags_AlwaysClamp);
}

Plot::Plot(float width, float height) : corner_(ImGui::GetCursorScreenPos()), size_(width, height) {
    ImGui::Dummy(size_);
    ImGui::GetWindowDrawList()->AddRectFilled(at(0, 1), at(1, 0), ImGui::GetColorU32(ImGuiCol_FrameBg));
}

ImVec2 Plot::at(float x, float y) const {
    return {corner_.x + x * size_.x, corner_.y + (1.0F - std::min(y, 10.0F)) * size_.y};
}

void Plot::curve(size_t count, const std::function<float(size_t)>& height, ImU32 color, float right) const {
    if (count < 2) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(at(0, 1), at(1, -0.05F), true);
    for (size_t i = 0; i < count; ++i)
        list.PathLineTo(at(right * static_cast<float>(i) / static_cast<float>(count - 1), height(i)));
    list.PathStroke(color, ImDrawFlags_None, em(0.1F));
    list.PopClipRect();
}

}  // namespace raygauge::viewer
