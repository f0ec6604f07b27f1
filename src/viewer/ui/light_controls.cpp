#include <fmt/core.h>

#include <algorithm>

#include "viewer/ui/panels.hpp"
#include "viewer/ui/widgets.hpp"

namespace raygauge::viewer {
namespace {

void plotFalloff(const Falloff& falloff, const Light& light) {
    constexpr size_t points = 121;
    constexpr float farthest = 1.1F;  // in ranges, so that the edge shows
    constexpr float highest = 1.25F;
    const Plot plot(ImGui::GetContentRegionAvail().x, em(4.5F));
    const auto heightAt = [&](const Falloff& curve, float fraction) {
        return attenuation(curve, light, std::max(fraction, 1e-3F) * *light.range) / highest;
    };
    const auto draw = [&](const Falloff& curve, ImU32 color) {
        plot.curve(points, [&](size_t i) { return heightAt(curve, farthest * i / (points - 1)); }, color);
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 dim = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    if (falloff.curve != FalloffCurve::Gltf) {
        draw({}, ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.5F));
        for (const float fraction : {falloff.alpha, 1.0F})
            list.AddCircleFilled(plot.at(fraction / farthest, heightAt(falloff, fraction)), em(0.2F), sideColors[0]);
    }
    draw(falloff, sideColors[0]);
    const std::string range = fmt::format("range {:.3g} m ", *light.range);
    const ImVec2 corner = plot.at(1, 1);
    list.AddText({corner.x - ImGui::CalcTextSize(range.c_str()).x, corner.y}, dim, range.c_str());
}

void plateauControls(Falloff& falloff) {
    slider("Alpha", falloff.alpha, 0.01F, 0.99F, "%.2f");
    slider("Beta", falloff.beta, 0.01F, 1, "%.2f");
    slider("Gamma", falloff.gamma, 0.01F, falloff.absoluteGamma ? 100 : 1, "%.2f");
    if (!falloff.absoluteGamma) falloff.gamma = std::min(falloff.gamma, falloff.beta);
}

void defaultRangeControl(std::optional<float>& range, float sceneSize) {
    bool limited = range.has_value();
    if (ImGui::Checkbox("Limit lights without a range", &limited))
        range = limited ? std::optional(0.25F * sceneSize) : std::nullopt;
    if (range) {
        slider("Range", *range, 0.005F * sceneSize, 2 * sceneSize, "%.3g m",
               ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoRoundToFormat);
    }
}

}  // namespace

void lightControls(Model& model) {
    const std::vector<Light>& lights = model.job.scene->scene().lights;
    LightEdits& edits = model.job.params.lights;
    const auto fades = [](const Light& light) { return light.type != LightType::Directional; };
    const auto ranged =
        std::ranges::find_if(lights, [&](const Light& light) { return fades(light) && (light.range || edits.range); });

    if (std::ranges::none_of(lights, fades)) dimLabel("There are no point or spot lights");
    if (ranged != lights.end()) {
        enumDropdown("Falloff", edits.falloff.curve);
        plotFalloff(edits.falloff, edits.edited(*ranged));
        if (edits.falloff.curve != FalloffCurve::Gltf) plateauControls(edits.falloff);
        slider("Range scale", edits.rangeScale, 0.1F, 10, "%.2fx", ImGuiSliderFlags_Logarithmic);
    }
    if (std::ranges::any_of(lights, [&](const Light& light) { return fades(light) && !light.range; }))
        defaultRangeControl(edits.range, static_cast<float>(model.job.scene->size));
}

}  // namespace raygauge::viewer
