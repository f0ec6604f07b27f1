#include "viewer/ui/panels.hpp"
#include "viewer/ui/widgets.hpp"

namespace raygauge::viewer {
namespace {

/// Returns whether the technique was taken. If not, the text stays for the user to correct.
bool submit(Model& model, Prompt& prompt) {
    try {
        model.enterTechnique(prompt.side, prompt.text.data());
        return true;
    } catch (const Error& error) {
        prompt.error = error.what();
        return false;
    }
}

}  // namespace

void techniquePrompt(Model& model) {
    Prompt& prompt = *model.prompt;
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float width = 0.9F * window.x;
    ImGui::SetNextWindowFocus();
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(ImGuiCol_PopupBg));
    beginFloating("prompt", {window.x / 2, window.y / 3}, {0.5F, 0});
    ImGui::PopStyleColor();
    ImGui::PushTextWrapPos(width);
    label(prompt.side == leftSide ? "Technique" : "Technique on the right", sideColors.at(prompt.side));

    ImGui::SetNextItemWidth(width);
    if (!ImGui::IsAnyItemActive()) ImGui::SetKeyboardFocusHere();
    const bool entered = ImGui::InputText("##spelling", prompt.text.data(), prompt.text.size(),
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    const bool done = entered ? submit(model, prompt) : ImGui::IsItemDeactivated();  // by Esc, or a click elsewhere

    if (!prompt.error.empty()) label(prompt.error, errorColor);
    dimLabel("PRESET+OPTION=VALUE+..., or a name from the config file. Enter applies it, and Esc cancels.");
    ImGui::PopTextWrapPos();
    ImGui::End();
    if (done) model.prompt.reset();
}

}  // namespace raygauge::viewer
