// Reflections from cube maps, which are redrawn as the scene changes.
#include "options/signals.hpp"
#include "render/choices.hpp"
#include "render/reflections/probe_pass.hpp"

namespace raygauge {
namespace {

// Probes are rasterized, so they take their shadows from maps even where the camera has another kind.
std::optional<gpu::Binding> shadowAtlas(FramePlan& plan, const RenderContext& context, Setup setup) {
    if (context.recipe.choices.shadows == Shadows::Off) return std::nullopt;
    const auto find = [&] {
        return std::ranges::find(plan.bindings, shader::bindingShadowAtlas, &gpu::Binding::index);
    };
    if (find() == plan.bindings.end()) addShadowMaps(plan, context, setup);
    return *find();
}

}  // namespace

void addProbes(FramePlan& plan, const RenderContext& context, Setup setup) {
    ProbePlan probes(context.state, context.recipe.settings);
    if (probes.count() == 0) {  // nothing would read one
        ShaderConstants& constants = context.scene.constants();
        constants[shader::constantReflections] = shader::reflectionsSky;
        constants[shader::constantSplitSignals] &= ~bitOf(Effect::Reflections);
        constants[shader::constantFilteredSignals] &= ~bitOf(Effect::Reflections);
        if (constants[shader::constantSplitSignals] == 0)
            constants[shader::constantFeatures] &= ~shader::featureSparseRays;
        return;
    }
    const std::optional<gpu::Binding> atlas = shadowAtlas(plan, context, setup);
    probes.follow(plan.shadows);
    auto pass = std::make_unique<ProbePass>(context, std::move(probes), atlas, setup);
    std::ranges::copy(pass->bindings(), std::back_inserter(plan.bindings));
    plan.probes = &pass->plan();
    plan.scenePasses.push_back(std::move(pass));
}

}  // namespace raygauge
