#pragma once

#include "render/frame_plan.hpp"

// What each choice adds to a frame. Each is in a file of its own, beside a shader of the same name, and throws
// UnsupportedError when the device lacks what it needs. A choice that is all shader has nothing here.
namespace raygauge {

void addDeformation(FramePlan& plan, const RenderContext& context, Setup setup);
void addTracer(FramePlan& plan, const RenderContext& context, Setup setup);

void addLightBuffers(FramePlan& plan, const RenderContext& context, Setup setup);
void addShadowMaps(FramePlan& plan, const RenderContext& context, Setup setup);

void addProbes(FramePlan& plan, const RenderContext& context, Setup setup);
/// With the probes that serve the other mirrors.
void addPlanarMirrors(FramePlan& plan, const RenderContext& context, Setup setup);

void addFirstHitByRays(FramePlan& plan, const RenderContext& context);
void addDeferredFirstHit(FramePlan& plan, const RenderContext& context, Setup setup);
/// With Surfaces::SeeThrough, it draws over the film and the depth that a deferred first hit has left.
void addForwardFirstHit(FramePlan& plan, const RenderContext& context, Surfaces surfaces);

/// Shading that keeps effects apart as signals, and all the passes from there to the film. It reads `inputs`.
void addSplitShading(FramePlan& plan, const RenderContext& context, ImageUses inputs);
void addScreenOcclusion(FramePlan& plan, const RenderContext& context);
void addScreenReflections(FramePlan& plan, const RenderContext& context);
/// Returns the image that holds the filtered signals.
[[nodiscard]] FrameImage addDenoiser(FramePlan& plan, const RenderContext& context);

/// Averages a frame's samples.
void addAccumulation(FramePlan& plan, const RenderContext& context);
void addUpscaling(FramePlan& plan, const RenderContext& context);

}  // namespace raygauge
