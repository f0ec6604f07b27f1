#include "render/choices.hpp"
#include "render/film.hpp"

namespace raygauge {

FramePlan planFrame(const RenderContext& context, Setup setup) {
    const auto& [choices, tracer, settings, outputSize] = context.recipe;
    FramePlan plan{.images = {{FrameImage::Film, {filmFormat(*settings.film)}}}};

    if (context.state.deforms()) addDeformation(plan, context, setup);
    if (tracer) addTracer(plan, context, setup);

    switch (choices.shadows) {
        case Shadows::Rays: addLightBuffers(plan, context, setup); break;
        case Shadows::Maps: addShadowMaps(plan, context, setup); break;
        case Shadows::Off: break;
    }

    switch (choices.reflections) {
        case Reflections::Probes:
        case Reflections::Screen: addProbes(plan, context, setup); break;  // the march comes after shading
        case Reflections::Planar: addPlanarMirrors(plan, context, setup); break;
        case Reflections::Rays:
        case Reflections::SkyOnly: break;
    }

    switch (choices.firstHit) {
        case FirstHit::Rays: addFirstHitByRays(plan, context); break;
        case FirstHit::Deferred: addDeferredFirstHit(plan, context, setup); break;
        case FirstHit::Forward: addForwardFirstHit(plan, context, Surfaces::All); break;
    }

    if (settings.samples > 1 || settings.soft) addAccumulation(plan, context);
    if (outputSize != vk::Extent2D{settings.width, settings.height}) addUpscaling(plan, context);
    return plan;
}

}  // namespace raygauge
