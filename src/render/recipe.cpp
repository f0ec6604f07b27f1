#include "render/recipe.hpp"

#include <cmath>

#include "base/require.hpp"
#include "base/workgroups.hpp"
#include "options/signals.hpp"

namespace raygauge {
namespace {

// A tile-based GPU shades in the render pass, so that the G-buffer never leaves the tile.
Stage chooseStage(const gpu::Adapter& adapter, std::optional<Backend> tracer, std::optional<Stage> wanted) {
    if (tracer == Backend::Pipeline) return Stage::Compute;  // ray generation also works outside a render pass
    const bool canCompute = adapter.capabilities.computeShading;
    if (wanted == Stage::Compute && !canCompute) {
        throw UnsupportedError(
            "the compute stage needs subgroup ballot, vote, shuffle and arithmetic, which the device lacks");
    }
    return wanted.value_or(adapter.info.tileBased || !canCompute ? Stage::Fragment : Stage::Compute);
}

// Four 32-bit floats alone would fill the 128 bits that a phone's tile has for a pixel, and few phones can
// blend into them.
FilmFormat chooseFilm(const gpu::Adapter& adapter, const Choices& choices, const Settings& settings) {
    const bool mayBlend = choices.firstHit == FirstHit::Forward || !choices.tracesRays();
    const bool small = (adapter.info.tileBased && settings.debugView == DebugView::None) ||
                       (mayBlend && !adapter.capabilities.floatBlending);
    return settings.film.value_or(small ? FilmFormat::Rgba16F : FilmFormat::Rgba32F);
}

// The driver's tracer gets none unasked: it is chosen in order to learn what the device's own rays cost.
uint32_t chooseLightBufferMemory(const gpu::Adapter& adapter, const Recipe& recipe) {
    constexpr uint64_t usualMiB = 256;
    const uint64_t deviceMiB = std::min(adapter.info.memoryBytes, adapter.memoryLimitBytes.value_or(UINT64_MAX)) >> 20U;
    const bool pays = recipe.tracer == Backend::Compute && recipe.choices.shadows == Shadows::Rays;
    return recipe.settings.lightBufferMemoryMiB.value_or(pays ? std::min(usualMiB, deviceMiB / 8) : 0);
}

}  // namespace

std::optional<std::string> whyCannotTrace(const gpu::Capabilities& capabilities, Backend backend) {
    if (backend == Backend::Pipeline && !capabilities.rayTracingPipeline) {
        return "the device lacks VK_KHR_ray_tracing_pipeline";
    }
    if (backend == Backend::Query && !capabilities.rayQuery) return "the device lacks VK_KHR_ray_query";
    return std::nullopt;
}

Recipe makeRecipe(const gpu::Adapter& adapter, const Choices& choices, Backend backend, const Settings& settings) {
    Recipe recipe{.choices = choices, .settings = settings, .outputSize = {settings.width, settings.height}};
    if (choices.tracesRays()) {
        if (const auto reason = whyCannotTrace(adapter.capabilities, backend)) throw UnsupportedError(*reason);
        recipe.tracer = backend;
    }
    if (settings.soft) {
        require(choices == Choices{} && settings.debugView == DebugView::None && !settings.lightBudget,
                "the soft reference needs rays for all three choices, no light budget and no debug view");
        recipe.settings.stage = Stage::Compute;
        recipe.settings.film = FilmFormat::Rgba32F;
        return recipe;
    }
    const std::optional<Stage> stage = signalsOf(choices, settings).split != 0 ? Stage::Compute : settings.stage;
    recipe.settings.stage =
        choices.firstHit == FirstHit::Forward ? Stage::Fragment : chooseStage(adapter, recipe.tracer, stage);
    // Pixels stay square, so the width is rounded up to cover the picture.
    recipe.settings.height =
        std::max<uint32_t>(std::lround(settings.renderScale * static_cast<float>(settings.height)), 1);
    recipe.settings.width = divideUp(settings.width * recipe.settings.height, settings.height);
    recipe.settings.film = chooseFilm(adapter, choices, settings);
    recipe.settings.lightBufferMemoryMiB = chooseLightBufferMemory(adapter, recipe);
    return recipe;
}

}  // namespace raygauge
