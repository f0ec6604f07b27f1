// Rasterizes the first hits into a G-buffer, and shades from that. It is a visibility buffer of 64 or 96 bits a pixel
// with depth, or a packed one of 128.
#include "render/choices.hpp"
#include "render/embedded_shaders.hpp"
#include "render/geometry_pipelines.hpp"
#include "render/shade_pass.hpp"

namespace raygauge {
namespace {

// Indices into the index buffer, such that each triangle starts with one of its own three: the vertex shader then knows
// the triangle. The other two repeat a recent corner at the same vertex, so that the vertex cache still works.
std::vector<uint32_t> cornerIndices(const PackedGeometry& geometry) {
    constexpr uint32_t unseen = ~0U;
    const std::vector<uint32_t>& indices = geometry.indices;
    std::vector<uint32_t> latestCorner(geometry.vertices.positions.size(), unseen);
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
    CornerBuffer(gpu::Commands& setup, const PackedGeometry& geometry)
        : indices(
              setup.createBuffer("corner indices", cornerIndices(geometry), vk::BufferUsageFlagBits::eIndexBuffer)) {}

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

class RasterPass final : public Pass {
public:
    // With `shadingInputs` it shades in a second subpass, and the G-buffer never leaves tile memory.
    RasterPass(const RenderContext& context, std::string_view name, const FrameImages::OfPass& images, Setup setup,
               const std::optional<std::vector<gpu::Binding>>& shadingInputs)
        : state_(context.state),
          surfaces_(gbufferSurfaces(context)),
          corners_(setup.shared.get<CornerBuffer>(setup.commands, state_.geometry())),
          pass_(images.createRenderPass(name)),
          program_(context.scene.program(name)),
          pipelines_(createPipelines(context.scene, program_, pass_)) {
        if (shadingInputs) shading_.emplace(context, shadingBindings(*shadingInputs, images), pass_, 1);
    }

    void record(gpu::Commands& commands, const FrameInputs& frame) override {
        visible_.collect(state_, Frustum(frame.constants.clipFromWorld), surfaces_);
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
        pipelines_.draw(commands, visible_, GeometryPipelines::Faces::Visible);
        if (shading_) {
            commands->nextSubpass(vk::SubpassContents::eInline);
            shading_->draw(commands);
        }
        commands->endRenderPass();
    }

    const SceneState& state_;
    Surfaces surfaces_;
    std::shared_ptr<const CornerBuffer> corners_;
    gpu::RenderPass pass_;
    gpu::Program program_;
    GeometryPipelines pipelines_;
    std::optional<FragmentShading> shading_;
    DrawList visible_;
};

}  // namespace

void addDeferredFirstHit(FramePlan& plan, const RenderContext& context) {
    const bool packed = context.scene.has(shader::featurePackedGBuffer);
    const bool inTile = context.recipe.settings.stage == Stage::Fragment;

    // Without instances the second word would always be 0, which is how a missing one reads.
    const bool twoWords = packed || context.scene.has(shader::featureInstances);
    plan.formats[FrameImage::Surface] = twoWords ? vk::Format::eR32G32Uint : vk::Format::eR32Uint;
    if (packed) plan.formats[FrameImage::SurfaceTail] = vk::Format::eR32Uint;
    plan.formats[FrameImage::Depth] = gpu::depthFormat;

    ImageUses drawn;
    ImageUses read;
    for (const FrameImage image : {FrameImage::Surface, FrameImage::SurfaceTail, FrameImage::Depth}) {
        if (plan.formats.contains(image)) drawn.push_back({image, ImageAccess::Draw});
        if (packed || image == FrameImage::Surface) {
            read.push_back({image, inTile ? ImageAccess::ReadInTile : ImageAccess::Sample});
        }
    }

    const auto addRaster = [&](std::string_view name, const std::optional<std::vector<gpu::Binding>>& shadingInputs) {
        plan.imagePasses.push_back({name, drawn, [=](const FrameImages::OfPass& images, Setup setup) {
                                        return std::make_unique<RasterPass>(context, name, images, setup,
                                                                            shadingInputs);
                                    }});
    };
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
