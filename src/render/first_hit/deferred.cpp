// Rasterizes the first hits into a G-buffer, and shades from that. It is a visibility buffer of 64 or 96 bits a pixel
// with depth, or a packed one of 128.
#include "render/choices.hpp"
#include "render/culling/depth_pyramid.hpp"
#include "render/culling/visible_geometry.hpp"
#include "render/embedded_shaders.hpp"
#include "render/first_hit/provoking_vertices.hpp"
#include "render/first_hit/screen_parts.hpp"
#include "render/shade_pass.hpp"

namespace raygauge {
namespace {

struct ProvokingBuffers {
    ProvokingBuffers(gpu::Commands& setup, const SceneState& state) {
        const ProvokingMesh mesh = withProvokingVertices(state.indices(), state.geometry().vertices.positions.size());
        indices = setup.createBuffer("provoking indices", mesh.indices, vk::BufferUsageFlagBits::eIndexBuffer);
        vertices = setup.createVertexBuffer("provoking vertices", mesh.vertices);
    }

    gpu::Buffer indices;
    gpu::Buffer vertices;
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
        geometry_->cull(commands, RasterView::ofCamera(frame.constants),
                        {.phase = phase_, .pyramid = pyramid_ ? pyramid_->address() : glm::uvec2()});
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
          mesh_(setup.shared.getByKey<ProvokingBuffers>(context.state.indices().size(), setup.commands, context.state)),
          pass_(images.createRenderPass(name)),
          program_(context.scene.program(name)),
          pipelines_(createPipelines(context.scene, program_, pass_)) {
        if (shadingInputs) shading_.emplace(context, shadingBindings(*shadingInputs, images), pass_, 1);
    }

    void record(gpu::Commands& commands, const FrameInputs& frame) override {
        const auto cull = [&](const vk::Rect2D& area) {
            if (cullsItself_ || area != pass_.wholeArea())
                geometry_->cull(commands, cropped(RasterView::ofCamera(frame.constants), area));
            return geometry_->triangleCount().value_or(0);
        };
        const auto drawBand = [&](const vk::Rect2D& band) {
            drawInParts(commands, band, cull, [&](const vk::Rect2D& part) { draw(commands, part); });
        };
        if (shading_) {
            frame.bands.forEach(commands, drawBand);
        } else {
            drawBand(pass_.wholeArea());
        }
    }

private:
    void draw(gpu::Commands& commands, const vk::Rect2D& area) const {
        pass_.begin(commands, area);
        commands->bindIndexBuffer(mesh_->indices.handle(), 0, vk::IndexType::eUint32);
        pipelines_.push(commands, mesh_->vertices.addressWords());
        geometry_->draw(commands, pipelines_);
        if (shading_) {
            commands->nextSubpass(vk::SubpassContents::eInline);
            shading_->draw(commands);
        }
        commands->endRenderPass();
    }

    std::shared_ptr<VisibleGeometry> geometry_;
    bool cullsItself_;  // on the CPU, which takes no pass
    std::shared_ptr<const ProvokingBuffers> mesh_;
    gpu::RenderPass pass_;
    gpu::Program program_;
    GeometryPipelines pipelines_;
    std::optional<FragmentShading> shading_;
};

}  // namespace

void addDeferredFirstHit(FramePlan& plan, const RenderContext& context, Setup setup) {
    const bool packed = context.scene.has(shader::featurePackedGBuffer);
    const bool inTile = context.recipe.settings.stage == Stage::Fragment;

    plan.images[FrameImage::Surface] = {packed ? vk::Format::eR32G32Uint : visibilityFormat(context)};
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

    const auto geometry = std::make_shared<VisibleGeometry>(context, setup, gbufferSurfaces(context));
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
