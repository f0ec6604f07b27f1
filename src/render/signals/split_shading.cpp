// Shading for a technique that fills in or filters its effects, and the passes that take those to the film.
#include <bit>

#include "options/signals.hpp"
#include "render/choices.hpp"
#include "render/image_kernel.hpp"
#include "render/shade_pass.hpp"

namespace raygauge {

void addSplitShading(FramePlan& plan, const RenderContext& context, ImageUses inputs) {
    using enum FrameImage;
    const ShaderConstants& constants = context.scene.constants();
    const uint32_t split = constants[shader::constantSplitSignals];
    const bool marches = constants[shader::constantReflections] == shader::reflectionsScreen &&
                         (split & bitOf(Effect::Reflections)) != 0;

    const auto write = [&](FrameImage image, const ImageShape& shape) {
        plan.images[image] = shape;
        inputs.push_back({image, ImageAccess::Store});
    };
    write(Terms, {vk::Format::eR32G32B32A32Uint});
    write(ViewDepth, {vk::Format::eR32Sfloat});
    write(Normals, {vk::Format::eR32Uint});
    write(FrameImage::Signals, {vk::Format::eR16G16B16A16Sfloat, std::popcount(split)});
    if (context.scene.has(shader::featureHistory)) write(Motion, {vk::Format::eR16G16B16A16Sfloat});
    if (marches) write(ScreenRays, {vk::Format::eR32G32Uint});
    plan.imagePasses.push_back(
        {shadePass, std::move(inputs), [context, ofScene = plan.bindings](const auto& images, Setup setup) {
             return std::make_unique<DispatchedShading>(
                 "split", context, withOptionalImages(shadingBindings(ofScene, images)), setup.commands);
         }});

    if (context.recipe.choices.occlusion == Occlusion::Screen) addScreenOcclusion(plan, context);
    if (marches) addScreenReflections(plan, context);
    const FrameImage signals =
        constants[shader::constantFilteredSignals] != 0 ? addDenoiser(plan, context) : FrameImage::Signals;
    addImageKernel(plan, context, "compose", "compose.comp",
                   {{Terms, ImageAccess::Load}, {signals, ImageAccess::Load}, {Film, ImageAccess::Store}});
}

}  // namespace raygauge
