#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "viewer/ui/panels.hpp"
#include "viewer/ui/widgets.hpp"

namespace raygauge::viewer {
namespace {

constexpr size_t averagedFrames = 20;

std::string milliseconds(double ms) {
    return fmt::format("{:.{}f} ms", ms, ms < 10 ? 2 : 1);
}

/// The width within the panel's padding.
float innerWidth() {
    return em(timingPanelWidth) - 2 * ImGui::GetStyle().WindowPadding.x;
}

void row(const std::string& what, double ms, ImU32 color) {
    const std::string time = milliseconds(ms);
    label(what, color);
    ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + innerWidth() - ImGui::CalcTextSize(time.c_str()).x);
    label(time, color);
}

void graph(const std::deque<FrameTiming>& history) {
    double slowestMs = 1e-3;
    for (const FrameTiming& frame : history) {
        for (const FrameResult& side : frame.sides) slowestMs = std::max(slowestMs, side.gpuMs);
    }
    const double topMs = 1.3 * slowestMs;
    const Plot plot(innerWidth(), em(4));
    for (size_t side = 0; side < history.back().sides.size(); ++side) {
        const auto height = [&](size_t frame) { return static_cast<float>(history[frame].sides[side].gpuMs / topMs); };
        plot.curve(history.size(), height, sideColors.at(side),
                   static_cast<float>(history.size()) / Model::historyLength);
    }
    ImGui::GetWindowDrawList()->AddText(plot.at(0.02F, 1), ImGui::GetColorU32(ImGuiCol_TextDisabled),
                                        ("peak " + milliseconds(slowestMs)).c_str());
}

/// A pass that a frame did not run counts as 0.
FrameResult meanOf(std::span<const FrameTiming* const> frames, size_t side) {
    const auto count = static_cast<double>(frames.size());
    FrameResult mean;
    for (const FrameTiming* frame : frames) {
        mean.gpuMs += frame->sides[side].gpuMs / count;
        for (const PassTime& pass : frame->sides[side].passes) {
            auto sum = std::ranges::find(mean.passes, pass.name, &PassTime::name);
            if (sum == mean.passes.end()) sum = mean.passes.insert(sum, {pass.name});
            sum->gpuMs += pass.gpuMs / count;
        }
    }
    return mean;
}

}  // namespace

void timingPanel(const Model& model) {
    if (model.history.empty()) return;
    beginFloating("timing", {ImGui::GetIO().DisplaySize.x - em(0.5F), em(0.5F)}, {1, 0},
                  ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoBringToFrontOnFocus);
    const FrameTiming& latest = model.history.back();
    const glm::uvec2 film = latest.grid.filmSize();
    label(fmt::format("{} time at {}x{}", model.deviceInfo().software ? "Software driver" : "GPU", film.x, film.y));
    graph(model.history);

    std::vector<const FrameTiming*> recent;
    for (size_t i = model.history.size() - std::min(model.history.size(), averagedFrames); i < model.history.size();
         ++i)
        recent.push_back(&model.history[i]);
    const ImU32 dim = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    for (size_t side = 0; side < latest.sides.size(); ++side) {
        const FrameResult mean = meanOf(recent, side);
        label(wrapSpelling(latest.spellings[side], innerWidth()), sideColors.at(side));
        row("  frame", mean.gpuMs, ImGui::GetColorU32(ImGuiCol_Text));
        for (const PassTime& pass : mean.passes) row("  " + pass.name, pass.gpuMs, dim);
    }
    double wallMs = 0.0;
    for (const FrameTiming* frame : recent) wallMs += frame->wallMs / static_cast<double>(recent.size());
    row("all, with readback", wallMs, dim);
    ImGui::End();
}

}  // namespace raygauge::viewer
