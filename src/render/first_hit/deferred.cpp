// Rasterizes the first hits into a G-buffer, and shades from that. It is a visibility buffer of 64 or 96 bits a pixel
// with depth, or a packed one of 128.
#include "render/choices.hpp"
#include "render/culling/depth_pyramid.hpp"
#include "render/culling/visible_geometry.hpp"
#include "render/embedded_shaders.hpp"
#include "render/shade_pass.hpp"

namespace raygauge {
namespace {

// Indices into the index buffer, such that each triangle starts with one of its own three: the vertex shader then knows
// the triangle. The other two repeat a recent corner at the same vertex, so that the vertex cache still works.
std::vector<uint32_t> cornerIndices(const SceneState& state) {
    constexpr uint32_t unseen = ~0U;
    const std::span<const uint32_t> indices = state.indices();
    std::vector<uint32_t> latestCorner(state.geometry().vertices.positions.size(), unseen);
    std::vector<uint32_t> corners;
    corners.reserve(indices.size());
    for (uint32_t first = 0; first < indices.size(); first += 3) {
        uint32_t start = 0;  // a new vertex must be shaded anyway
        while (start < 2 && latestCorner[indices[first + start]] != unseen) ++start;
        for (uint32_t i = 0; i < 3; ++i) {
            const uint32_t corner = first + (start + i) % 3;
            uint32_t& latest = latestCorner[indices[corner]];
            if (i == 0 || latest == unseen) latest = corner;
            corners.push_back(latest);
        }
    }
    return corners;
}

struct CornerBuffer {
    CornerBuffer(gpu::Commands& setup, const SceneState& state)
        : indices(setup.createBuffer("corner indices", cornerIndices(state), vk::BufferUsageFlagBits::eIndexBuffer)) {}

    gpu::Buffer indices;
};

GeometryPipelines createPipelines(const GpuScene& scene, const gpu::Program& program, const gpu::RenderPass& pass) {
    const auto state = [&](const std::string& name) {
        return gpu::GraphicsState{embeddedShader(name + ".vert"), embeddedShader(name + ".frag"), &pass};
    };
    const std::string form = scene.has(shader::featurePackedGBuffer) ? "packed" : "visibility";
    return {program, state(form),
            scene.has(shader::featurePrimaryCutOuts) ? std::optional(state("alpha-" + form)) : std::nullopt};
}

// Rays go on through BLEND and thin glass. Without any, those surfaces are blended over the shaded picture.
Surfaces gbufferSurfaces(const RenderContext& context) {
    const bool anySeeThrough = std::ranges::any_of(context.state.packed().scene.materials, dimsShadows);
    return anySeeThrough && !context.recipe.tracer ? Surfaces::Opaque : Surfaces::All;
}

using Phase = ClusterCuller::Phase;

class CullPass final : public Pass {
public:
    CullPass(const RenderContext& context, std::shared_ptr<VisibleGeometry> geometry, Phase phase,
             const FrameImages::OfPass& images, Setup setup)
        : geometry_(std::move(geometry)), phase_(phase) {
        if (phase == Phase::Late) pyramid_.emplace(context, cullPass, images, setup);
    }

    void record(gpu::Commands& commands, const FrameInputs& frame) override {
        if (pyramid_) pyramid_->build(commands);
        geometry_->cull(commands, std::array{RasterView::ofCamera(frame.constants)}, phase_,
                        pyramid_ ? pyramid_->address() : glm::uvec2());
    }

    void forgetEarlierFrames() override { geometry_->forgetEarlierFrames(); }

private:
    std::shared_ptr<VisibleGeometry> geometry_;
    Phase phase_;
    std::optional<DepthPyramid> pyramid_;
};

class RasterPass final : public Pass {
public:
    // With `shadingInputs` it shades in a second subpass, and the G-buffer never leaves tile memory.
    RasterPass(const RenderContext& context, std::shared_ptr<VisibleGeometry> geometry, std::string_view name,
               const FrameImages::OfPass& images, Setup setup,
               const std::optional<std::vector<gpu::Binding>>& shadingInputs)
        : geometry_(std::move(geometry)),
          cullsItself_(context.recipe.settings.culling == Culling::Cpu),
          corners_(setup.shared.getByKey<CornerBuffer>(context.state.indices().size(), setup.commands, context.state)),
          pass_(images.createRenderPass(name)),
          program_(context.scene.program(name)),
          pipelines_(createPipelines(context.scene, program_, pass_)) {
        if (shadingInputs) shading_.emplace(context, shadingBindings(*shadingInputs, images), pass_, 1);
    }

    void record(gpu::Commands& commands, const FrameInputs& frame) override {
        if (cullsItself_) geometry_->cull(commands, std::array{RasterView::ofCamera(frame.constants)});
        if (shading_) {
            frame.bands.forEach(commands, [&](const vk::Rect2D& band) { draw(commands, band); });
        } else {
            draw(commands, pass_.wholeArea());
        }
    }

private:
    void draw(gpu::Commands& commands, const vk::Rect2D& area) const {
        pass_.begin(commands, area);
        commands->bindIndexBuffer(corners_->indices.handle(), 0, vk::IndexType::eUint32);
        geometry_->draw(commands, 0, pipelines_, GeometryPipelines::Faces::Visible);
        if (shading_) {
            commands->nextSubpass(vk::SubpassContents::eInline);
            shading_->draw(commands);
        }
        commands->endRenderPass();
    }

    std::shared_ptr<VisibleGeometry> geometry_;
    bool cullsItself_;  // on the CPU, which takes no pass
    std::shared_ptr<const CornerBuffer> corners_;
    gpu::RenderPass pass_;
    gpu::Program program_;
    GeometryPipelines pipelines_;
    std::optional<FragmentShading> shading_;
};

}  // namespace

void addDeferredFirstHit(FramePlan& plan, const RenderContext& context, Setup setup) {
    const bool packed = context.scene.has(shader::featurePackedGBuffer);
    const bool inTile = context.recipe.settings.stage == Stage::Fragment;

    // Without instances the second word would always be 0, which is how a missing one reads.
    const bool twoWords = packed || context.scene.has(shader::featureInstances);
    plan.images[FrameImage::Surface] = {twoWords ? vk::Format::eR32G32Uint : vk::Format::eR32Uint};
    if (packed) plan.images[FrameImage::SurfaceTail] = {vk::Format::eR32Uint};
    plan.images[FrameImage::Depth] = {gpu::depthFormat};

    ImageUses drawn;
    ImageUses read;
    for (const FrameImage image : {FrameImage::Surface, FrameImage::SurfaceTail, FrameImage::Depth}) {
        if (plan.images.contains(image)) drawn.push_back({image, ImageAccess::Draw});
        if (packed || image == FrameImage::Surface) {
            read.push_back({image, inTile ? ImageAccess::ReadInTile : ImageAccess::Sample});
        }
    }

    const auto geometry = std::make_shared<VisibleGeometry>(context, setup, gbufferSurfaces(context), Mobility::Any);
    const auto addCull = [&](Phase phase, ImageUses uses) {
        plan.imagePasses.push_back({cullPass, std::move(uses), [=](const FrameImages::OfPass& images, Setup later) {
                                        return std::make_unique<CullPass>(context, geometry, phase, images, later);
                                    }});
    };
    const auto addRaster = [&](std::string_view name, const std::optional<std::vector<gpu::Binding>>& shadingInputs) {
        plan.imagePasses.push_back({name, drawn, [=](const FrameImages::OfPass& images, Setup later) {
                                        return std::make_unique<RasterPass>(context, geometry, name, images, later,
                                                                            shadingInputs);
                                    }});
    };

    // A depth pyramid would take depth out of a tile, which is what the fragment stage is there to avoid.
    const bool occlusion = context.recipe.settings.culling == Culling::Occlusion && !inTile;
    if (context.recipe.settings.culling != Culling::Cpu) addCull(occlusion ? Phase::Early : Phase::Only, {});
    if (occlusion) {
        addRaster("raster", std::nullopt);
        addCull(Phase::Late, {{FrameImage::Depth, ImageAccess::Sample}});
        for (ImageUse& use : drawn) use.access = ImageAccess::DrawOver;
    }
    if (inTile) {
        std::ranges::copy(read, std::back_inserter(drawn));
        drawn.push_back({FrameImage::Film, ImageAccess::Draw});
        addRaster("raster and shade", plan.bindings);  // a tiler interleaves the two, so they have one time
    } else {
        addRaster("raster", std::nullopt);
        addDispatchedShading(plan, context, read);
    }
    if (gbufferSurfaces(context) == Surfaces::Opaque) addForwardFirstHit(plan, context, Surfaces::SeeThrough);
}

}  // namespace raygauge
