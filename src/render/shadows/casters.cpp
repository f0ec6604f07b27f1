#include "render/shadows/casters.hpp"

#include "pack/pass_times.hpp"
#include "render/embedded_shaders.hpp"

namespace raygauge {
namespace {

gpu::RenderPass createPass(const gpu::Device& device, const gpu::Image& atlas, vk::AttachmentLoadOp load) {
    return {device, shadowMapPass, std::array{gpu::Attachment{.image = &atlas, .load = load}},
            std::array{gpu::Subpass{.depth = 0}}};
}

std::optional<gpu::GraphicsState> alphaTestedState(const GpuScene& scene, const gpu::RenderPass& pass) {
    if (!scene.has(shader::featureCutOuts | shader::featureDimming)) return std::nullopt;
    return gpu::GraphicsState{embeddedShader("alpha-shadow.vert"), embeddedShader("alpha-shadow.frag"), &pass};
}

// Around tiles of one size that lie side by side.
vk::Rect2D areaOf(std::span<const ShadowDraw> strip) {
    const glm::ivec2 corner(strip.front().corner);
    return {{corner.x, corner.y}, {static_cast<uint32_t>(strip.size()) * strip.front().size, strip.front().size}};
}

// Cuts sorted views into strips, each of which takes one render pass. A tile-based GPU then loads and stores no other
// map.
std::vector<std::span<const ShadowDraw>> stripsOf(std::span<const ShadowDraw> views) {
    constexpr size_t longest = 16;  // a submission can end only between strips
    std::vector<std::span<const ShadowDraw>> strips;
    for (size_t first = 0, end = 1; first < views.size(); ++end) {
        const ShadowDraw& last = views[end - 1];
        if (end < views.size() && end - first < longest && views[end].size == last.size &&
            views[end].corner == last.corner + glm::uvec2(last.size, 0)) {
            continue;
        }
        strips.emplace_back(views.subspan(first, end - first));
        first = end;
    }
    return strips;
}

}  // namespace

ShadowCasters::ShadowCasters(const RenderContext& context, Setup setup, const gpu::Image& atlas)
    : scene_(context.scene),
      lodError_(context.recipe.settings.lodError),
      clearing_(createPass(context.device, atlas, vk::AttachmentLoadOp::eClear)),
      keeping_(createPass(context.device, atlas, vk::AttachmentLoadOp::eLoad)),
      program_(context.scene.program(shadowMapPass)),
      pipelines_(program_, {.vertex = embeddedShader("shadow.vert"), .pass = &clearing_},
                 alphaTestedState(context.scene, clearing_)) {
    for (const Mobility casters : {Mobility::Any, Mobility::Still, Mobility::Moving}) {
        if (casters == Mobility::Any || context.state.dynamic())
            geometry_.try_emplace(casters, context, setup, Surfaces::All, casters);
    }
}

void ShadowCasters::draw(gpu::Commands& commands, Mobility casters, std::vector<ShadowDraw> views) {
    std::ranges::sort(views, {},
                      [](const ShadowDraw& view) { return std::tuple(view.size, view.corner.y, view.corner.x); });
    for (std::span<const ShadowDraw> left = views; !left.empty();) {
        VisibleGeometry& geometry = geometry_.at(casters);
        const std::span some = left.first(std::min(left.size(), geometry.viewsAtOnce()));
        left = left.subspan(some.size());
        std::vector<RasterView> culled;
        for (const ShadowDraw& view : some)
            culled.push_back({view.clipFromWorld, view.frustum, glm::uvec2(view.size), lodError_});
        geometry.cull(commands, culled);
        drawStrips(commands, casters, some);
    }
}

void ShadowCasters::drawStrips(gpu::Commands& commands, Mobility casters, std::span<const ShadowDraw> views) {
    const uint64_t mostInPass = commands.device().capabilities().mostTrianglesInPass.value_or(UINT64_MAX);
    for (const std::span<const ShadowDraw> strip : stripsOf(views)) {
        if (commands.dueForSplit()) commands.split();
        const auto begin = [&](const gpu::RenderPass& pass) {
            commands.barrier(gpu::Use::DepthAttachment, gpu::Use::DepthAttachment);
            pass.begin(commands, areaOf(strip));
            commands->bindIndexBuffer(scene_.indices().handle(), 0, vk::IndexType::eUint32);
        };
        begin(casters == Mobility::Moving ? keeping_ : clearing_);
        for (uint64_t inPass = 0; const ShadowDraw& view : strip) {
            const uint64_t triangles = geometry_.at(casters).triangleCount(&view - views.data()).value_or(0);
            if (inPass > 0 && inPass + triangles > mostInPass) {
                commands->endRenderPass();
                begin(keeping_);
                inPass = 0;
            }
            inPass += triangles;
            gpu::setViewport(*commands, areaOf({&view, 1}));
            pipelines_.push(commands, view.clipFromWorld);
            geometry_.at(casters).draw(commands, &view - views.data(), pipelines_, GeometryPipelines::Faces::Both);
        }
        commands->endRenderPass();
    }
}

}  // namespace raygauge
