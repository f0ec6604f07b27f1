// The controls for each side's technique. They are made from the library's table, and name no option themselves.
#include <fmt/core.h>

#include <algorithm>

#include "viewer/technique_edits.hpp"
#include "viewer/ui/panels.hpp"
#include "viewer/ui/widgets.hpp"

namespace raygauge::viewer {
namespace {

/// The presets, which keep the side's overrides, and then the config file's techniques, which replace them.
void presetDropdown(Model& model, size_t side) {
    const Candidate current = model.job.params.techniques[side];
    const std::span<const Candidate> named = model.namedTechniques();
    const auto techniqueAt = [&](size_t index) {
        return index < allTechniques.size() ? withPreset(current, allTechniques.at(index))
                                            : named[index - allTechniques.size()];
    };
    const auto entry = [&](size_t index) {
        const Candidate technique = techniqueAt(index);
        return Entry{index < allTechniques.size() ? name(technique.preset) : technique.name,
                     model.whyUnsupported(technique)};
    };
    const bool isNamed = std::ranges::count(named, current.name, &Candidate::name) > 0;
    const char* sideTitle = side == leftSide ? "Left###preset" : "Right###preset";
    const auto picked =
        dropdown(model.job.params.isSplit() ? sideTitle : "Technique###preset",
                 isNamed ? current.name : name(current.preset), allTechniques.size() + named.size(), entry);
    if (picked) model.setTechnique(side, techniqueAt(*picked));
}

void spellingLink(Model& model, size_t side) {
    label(wrapSpelling(model.job.params.title(side), ImGui::GetContentRegionAvail().x), sideColors.at(side));
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
    tooltip(fmt::format("Click, or press {}, to type a technique", side == leftSide ? "Enter" : "Shift+Enter"));
    if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Left)) model.openPrompt(side);
}

/// Such as "1 to 64". None for an option whose values are words.
std::optional<std::string> rangeOf(const OptionRow& option) {
    if (const auto* counts = std::get_if<CountValues>(&option.values))
        return fmt::format("{} to {}", counts->least, counts->most);
    if (const auto* numbers = std::get_if<NumberValues>(&option.values))
        return fmt::format("{:g} to {:g}", numbers->least, numbers->most);
    return std::nullopt;
}

/// The contents of an option's open list: a box for any number, and the suggested values. Returns the text chosen.
std::optional<std::string> valueList(const OptionRow& option, const std::string& current) {
    std::optional<std::string> chosen;
    if (const auto range = rangeOf(option)) {
        std::array<char, 32> typed{};
        ImGui::SetNextItemWidth(em(8));
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        if (ImGui::InputTextWithHint("##typed", range->c_str(), typed.data(), typed.size(),
                                     ImGuiInputTextFlags_EnterReturnsTrue)) {
            if (typed.front() != '\0') chosen = typed.data();
            ImGui::CloseCurrentPopup();
        }
    }
    for (const Value& value : suggestedValues(option)) {
        const std::string text = option.format(value);
        if (ImGui::Selectable(text.c_str(), text == current)) chosen = text;
    }
    return chosen;
}

void setOption(Model& model, size_t side, const OptionRow& option, const std::string& text) {
    const RenderParams& params = model.job.params;
    try {
        model.setTechnique(side, withOption(params.techniques[side], params.settings, option, option.parse(text)));
    } catch (const InputError& error) {
        model.showError(fmt::format("{}: {}", option.name, error.what()));
    }
}

/// An override is in its side's colour. An option that does not reach the technique is dim and in brackets.
void optionDropdown(Model& model, size_t side, const OptionRow& option) {
    const Candidate& technique = model.job.params.techniques[side];
    const Settings& flags = model.job.params.settings;
    const std::string current = option.format(valueInEffect(technique, flags, option));
    const bool matters = technique.isReachedBy(option, flags);
    ImU32 color = ImGui::GetColorU32(matters ? ImGuiCol_Text : ImGuiCol_TextDisabled);
    if (isOverridden(technique, option)) color = sideColors.at(side);

    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::PushStyleColor(ImGuiCol_FrameBg, matters ? ImGui::GetColorU32(ImGuiCol_FrameBg) : IM_COL32_BLACK_TRANS);
    const bool open = ImGui::BeginCombo("##value", (matters ? current : "(" + current + ")").c_str(),
                                        ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLargest);
    ImGui::PopStyleColor(2);
    if (!open) {
        if (!matters) tooltip("This makes no difference to " + technique.spelling());
        return;
    }
    const std::optional<std::string> chosen = valueList(option, current);
    ImGui::EndCombo();
    if (chosen) setOption(model, side, option, *chosen);
}

}  // namespace

void techniqueControls(Model& model) {
    for (size_t side = 0; side < model.job.params.techniques.size(); ++side) {
        ImGui::PushID(static_cast<int>(side));
        presetDropdown(model, side);
        spellingLink(model, side);
        ImGui::PopID();
    }
    if (bool split = model.job.params.isSplit(); ImGui::Checkbox("Split view", &split)) model.toggleSplit();
    ImGui::SameLine();
    ImGui::Checkbox("Reference", &model.job.params.showsReference);
    tooltip("Show the soft reference in place of the left technique (G)");
}

void optionControls(Model& model) {
    const size_t sides = model.job.params.techniques.size();
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {em(0.2F), em(0.07F)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.25F), em(0.07F)});
    if (ImGui::BeginTable("options", static_cast<int>(1 + sides), ImGuiTableFlags_SizingStretchSame)) {
        ImGui::TableSetupColumn("option", ImGuiTableColumnFlags_WidthFixed);
        for (const OptionRow& option : overrideOptions()) {
            ImGui::TableNextColumn();
            ImGui::AlignTextToFramePadding();
            label(std::string(option.name));
            tooltip(std::string(option.help));
            for (size_t side = 0; side < sides; ++side) {
                ImGui::TableNextColumn();
                ImGui::PushID(fmt::format("{} {}", option.name, side).c_str());
                optionDropdown(model, side, option);
                ImGui::PopID();
            }
        }
        ImGui::TableNextColumn();
        for (size_t side = 0; side < sides; ++side) {
            ImGui::TableNextColumn();
            const Technique preset = model.job.params.techniques[side].preset;
            if (ImGui::SmallButton(side == leftSide ? "Reset##left" : "Reset##right"))
                model.setTechnique(side, candidateOf(preset));
            tooltip("Remove this side's overrides");
        }
        ImGui::EndTable();
    }
    ImGui::PopStyleVar(2);
    dimLabel("A value in (brackets) has no effect there.");
}

}  // namespace raygauge::viewer
