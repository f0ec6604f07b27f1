#include <algorithm>
#include <cmath>

#include "viewer/display.hpp"
#include "viewer/shortcuts.hpp"
#include "viewer/ui/panels.hpp"
#include "viewer/ui/widgets.hpp"

namespace raygauge::viewer {
namespace {

/// Puts each side's spelling beside the divider. Where a panel would cover one, both move aside.
void nameSides(const Model& model, float dividerX) {
    const float freeLeft = em(controlPanelWidth + 0.5F);
    const float freeRight = ImGui::GetIO().DisplaySize.x - em(timingPanelWidth + 0.5F);
    const float gap = em(0.25F);
    const float margins = 2 * (ImGui::GetStyle().WindowPadding.x + gap);
    std::array<std::string, 2> names;
    std::array<float, 2> widths{};
    for (const size_t side : {leftSide, rightSide}) {
        const float room = side == leftSide ? dividerX - freeLeft : freeRight - dividerX;
        names.at(side) = wrapSpelling(model.shown.job.params.title(side), room - margins);
        widths.at(side) = ImGui::CalcTextSize(names.at(side).c_str()).x + margins;
    }
    // In a narrow window there is no such place, and the panels name the sides anyway.
    if (widths[leftSide] + widths[rightSide] > freeRight - freeLeft) return;

    const float between = std::min(std::max(dividerX, freeLeft + widths[leftSide]), freeRight - widths[rightSide]);
    for (const size_t side : {leftSide, rightSide}) {
        const bool left = side == leftSide;
        beginFloating(left ? "left name" : "right name", {left ? between - gap : between + gap, em(0.5F)},
                      {left ? 1.0F : 0.0F, 0}, ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoBringToFrontOnFocus);
        label(names.at(side), sideColors.at(side));
        ImGui::End();
    }
}

void divider(Model& model) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float x = std::floor(model.divider * window.x);
    const float reach = em(1.1F);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    beginFloating(
        "divider", {x - reach, 0}, {0, 0},
        ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollbar);
    ImGui::InvisibleButton("grip", {2 * reach, window.y});
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid())
        model.divider = std::clamp(ImGui::GetMousePos().x / window.x, 0.02F, 0.98F);
    ImGui::End();
    ImGui::PopStyleVar();

    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled({x - 1, 0}, {x + 1, window.y}, IM_COL32(255, 255, 255, 200));
    list.AddCircleFilled({x, window.y / 2}, em(0.5F), IM_COL32_WHITE);
    nameSides(model, x);
}

void heatScale(const Model& model) {
    constexpr uint32_t steps = 32;
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    beginFloating("heat scale", {window.x - em(0.5F), window.y - em(0.5F)}, {1, 1}, ImGuiWindowFlags_NoInputs);
    label(word(model.shown.job.params.settings.debugView));
    label("0");
    ImGui::SameLine();
    const Plot bar(em(10), em(1));
    Image ramp(steps, 1);
    for (uint32_t i = 0; i < steps; ++i) ramp.pixels[i] = glm::vec4(heatColor(i / (steps - 1.0F)), 0.0F);
    const Image8 colors = toneMap(ramp, 0.0F);
    for (uint32_t i = 0; i < steps; ++i) {
        const glm::u8vec4 color = colors.pixels[i];
        ImGui::GetWindowDrawList()->AddRectFilled(bar.at(static_cast<float>(i) / steps, 1),
                                                  bar.at((i + 1.0F) / steps, 0),
                                                  IM_COL32(color.r, color.g, color.b, 255));
    }
    ImGui::SameLine();
    label(std::to_string(*model.heatMapMax) + "+");
    ImGui::End();
}

void progressBar(std::optional<float> progress) {
    const Plot bar(std::max(ImGui::GetItemRectSize().x, em(8)), em(0.25F));
    const auto sweep = static_cast<float>(0.4 + 0.4 * std::sin(3 * ImGui::GetTime()));  // for work of unknown length
    ImGui::GetWindowDrawList()->AddRectFilled(bar.at(progress ? 0 : sweep, 1),
                                              bar.at(progress.value_or(sweep + 0.2F), 0), sideColors[0]);
}

void messages(const Model& model, bool withActivity) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float left = model.showsWidgets && window.x > em(32) ? em(controlPanelWidth + 1) : 0.0F;
    beginFloating("messages", {(left + window.x) / 2, window.y - em(0.5F)}, {0.5F, 1}, ImGuiWindowFlags_NoInputs);
    ImGui::PushTextWrapPos(std::min(em(28), 0.9F * (window.x - left)));
    for (const Notice& notice : model.notices) label(notice.text, notice.error ? errorColor : IM_COL32_WHITE);
    if (withActivity) {
        label(model.activity->text);
        progressBar(model.activity->progress);
    }
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void keyList() {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowBgAlpha(1.0F);
    beginFloating("keys", {window.x / 2, window.y / 2}, {0.5F, 0.5F});
    for (const Shortcut& shortcut : shortcuts()) {
        label(shortcut.keys, sideColors[0]);
        ImGui::SameLine(em(16));
        label(shortcut.help);
    }
    ImGui::End();
}

}  // namespace

void overlays(Model& model) {
    if (model.showsWidgets && model.shown.sides.size() == 2) divider(model);
    if (model.showsWidgets && model.heatMapMax) heatScale(model);
    const bool merelyRefining = model.activity && model.activity->progress && !model.screenshotWanted;
    const bool withActivity = model.activity && (model.showsWidgets || !merelyRefining);
    if (withActivity || !model.notices.empty()) messages(model, withActivity);
    if (model.showsKeys) keyList();
}

}  // namespace raygauge::viewer
