#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "viewer/dynamic_resolution.hpp"
#include "viewer/ui/panels.hpp"
#include "viewer/ui/widgets.hpp"

namespace raygauge::viewer {
namespace {

void debugViewControl(Model& model) {
    RenderParams& params = model.job.params;
    const auto entry = [&](size_t index) {
        const auto view = static_cast<DebugView>(index);
        return Entry{word(view), model.whyNoDebugView(view)};
    };
    if (const auto picked = dropdown("Debug view", word(params.settings.debugView), wordsOf<DebugView>.size(), entry))
        params.settings.debugView = static_cast<DebugView>(*picked);
    if (const auto reason = model.whyNoDebugView(params.settings.debugView)) dimLabel("It " + *reason);
}

void cameraControls(Model& model) {
    const std::vector<LoadedScene::NamedCamera>& cameras = model.job.scene->cameras;
    Viewpoint& viewpoint = model.job.params.viewpoint;
    const auto current = std::ranges::find(cameras, viewpoint.node(), [](auto& each) { return each.viewpoint.node(); });
    if (!cameras.empty()) {
        const auto picked = dropdown("Camera", current != cameras.end() ? current->name : "free", cameras.size(),
                                     [&](size_t index) { return Entry{cameras[index].name}; });
        if (picked) model.jumpToCamera(*picked);
    }
    if (viewpoint.fov()) {
        float degrees = glm::degrees(*viewpoint.fov());
        if (slider("Field of view", degrees, 5, 140, "%.0f°")) viewpoint.setFov(glm::radians(degrees));
    }
    slider("Speed", model.speed, 0.01F, 100, "%.2fx", ImGuiSliderFlags_Logarithmic);
    if (ImGui::Button("Frame everything")) model.frameEverything();
}

void timeControls(Model& model) {
    const double duration = model.job.scene->duration;
    if (duration == 0.0) return;
    double& time = model.job.params.time;
    auto seconds = static_cast<float>(time > duration ? std::fmod(time, duration) : time);
    if (slider("##time", seconds, 0, static_cast<float>(duration), "%.2f s")) time = seconds;
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    if (ImGui::Button(model.playing ? "Pause###play" : "Play###play")) model.playing = !model.playing;
}

void scaleControl(Model& model) {
    const auto percent = [](uint32_t stride) { return fmt::format("{:g}%", 100.0 / stride); };
    const auto entry = [&](size_t index) { return Entry{index == 0 ? "auto" : percent(1U << (index - 1))}; };
    uint32_t& stride = model.job.params.stride;
    const std::string current = model.autoScale ? "auto, " + percent(stride) : percent(stride);
    if (const auto picked = dropdown("Render scale", current, 1 + std::bit_width(maxStride), entry)) {
        model.autoScale = *picked == 0;
        if (*picked > 0) stride = 1U << (*picked - 1);
    }
}

void displayControls(Model& model) {
    scaleControl(model);
    slider("Still samples", model.job.params.settings.samples, 1, 64);
    ImGui::Checkbox("Vsync", &model.vsync);
}

void exposureControl(Model& model) {
    const float suited = model.job.scene->prepared().exposure();
    slider("##exposure", model.exposure, suited - 10, suited + 10, "exposure %+.1f EV");
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    if (ImGui::Button("Meter")) model.meterExposure();
}

void outputButtons(Model& model) {
    if (ImGui::Button("Screenshot")) model.screenshotWanted = true;
    ImGui::SameLine();
    if (ImGui::Button("Copy render")) model.copyCommand(CommandKind::Render);
    ImGui::SameLine();
    if (ImGui::Button("Copy compare")) model.copyCommand(CommandKind::Compare);
}

}  // namespace

void controlPanel(Model& model) {
    const LoadedScene& scene = *model.job.scene;
    const float margin = em(0.5F);
    const float tallest = std::max(ImGui::GetIO().DisplaySize.y - 2 * margin, em(3));
    ImGui::SetNextWindowSizeConstraints({em(controlPanelWidth), 0}, {em(controlPanelWidth), tallest});
    beginFloating("controls", {margin, margin}, {0, 0}, ImGuiWindowFlags_NoBringToFrontOnFocus);  // under messages
    ImGui::PushItemWidth(em(13.5F));
    label(scene.scene().name);
    dimLabel(fmt::format("{} triangles, {} light{}", scene.triangles, scene.lights, scene.lights == 1 ? "" : "s"));
    outputButtons(model);

    ImGui::BeginDisabled(model.screenshotWanted);
    techniqueControls(model);
    ImGui::SameLine(0, em(1));
    if (ImGui::Button("Keys (H)")) model.showsKeys = !model.showsKeys;
    debugViewControl(model);
    exposureControl(model);
    timeControls(model);
    if (ImGui::CollapsingHeader("Rendering options", ImGuiTreeNodeFlags_DefaultOpen)) optionControls(model);
    if (ImGui::CollapsingHeader("Lights")) lightControls(model);
    if (ImGui::CollapsingHeader("Camera###cameras")) cameraControls(model);
    if (ImGui::CollapsingHeader("Display")) displayControls(model);
    ImGui::EndDisabled();
    ImGui::PopItemWidth();
    ImGui::End();
}

}  // namespace raygauge::viewer
