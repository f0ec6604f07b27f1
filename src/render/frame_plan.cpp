#include "render/choices.hpp"
#include "render/film.hpp"

namespace raygauge {

FramePlan planFrame(const RenderContext& context, Setup setup) {
    const auto& [choices, tracer, settings] = context.recipe;
    FramePlan plan{.formats = {{FrameImage::Film, filmFormat(*settings.film)}}};

    if (context.state.deforms()) addDeformation(plan, context, setup);
    if (tracer) addTracer(plan, context, setup);

    switch (choices.shadows) {
        case Shadows::Maps: addShadowMaps(plan, context, setup); break;
        case Shadows::Rays:
        case Shadows::Off: break;
    }

    switch (choices.reflections) {
        case Reflections::Probes: addProbes(plan, context, setup); break;
        case Reflections::Rays:
        case Reflections::SkyOnly: break;
    }

    switch (choices.firstHit) {
        case FirstHit::Rays: addFirstHitByRays(plan, context); break;
        case FirstHit::Deferred: addDeferredFirstHit(plan, context); break;
        case FirstHit::Forward: addForwardFirstHit(plan, context, Surfaces::All); break;
    }

    if (settings.samples > 1 || settings.soft) addAccumulation(plan, context);
    return plan;
}

}  // namespace raygauge
