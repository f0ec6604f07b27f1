#include "render/gbuffer_pass.hpp"

#include "render/embedded_shaders.hpp"

namespace raygauge {
namespace {

using gpu::Use;
using Usage = vk::ImageUsageFlagBits;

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

}  // namespace

GBufferPass::GBufferPass(const RenderContext& context, Stage shading, gpu::Commands& setup)
    : context_(context),
      inTile_(shading == Stage::Fragment),
      packed_(context.settings.gbuffer == GBuffer::Packed),
      cornerIndices_(
          setup.createBuffer(cornerIndices(context.state.geometry()), vk::BufferUsageFlagBits::eIndexBuffer)),
      planes_(createPlanes()),
      sampler_(context.device->createSampler({})),
      pass_(createPass()),
      program_(context.scene.program()),
      pipelines_(createPipelines()) {}

std::vector<GBufferPass::Plane> GBufferPass::createPlanes() const {
    std::vector<Plane> planes;
    const auto add = [&](vk::Format format, bool shadingReads) {
        const bool depth = format == gpu::depthFormat;
        vk::ImageUsageFlags usage = depth ? Usage::eDepthStencilAttachment : Usage::eColorAttachment;
        usage |= shadingReads && !inTile_ ? Usage::eSampled : Usage::eTransientAttachment;
        if (shadingReads && inTile_) usage |= Usage::eInputAttachment;
        planes.push_back({gpu::Image(context_.device, {.format = format, .size = context_.film.size(), .usage = usage}),
                          depth ? Use::DepthAttachment : Use::ColorAttachment, shadingReads});
    };
    // Without instances the second word would always be 0, which is how a missing one reads.
    add(packed_ || context_.scene.has(shader::featureInstances) ? vk::Format::eR32G32Uint : vk::Format::eR32Uint, true);
    if (packed_) add(vk::Format::eR32Uint, true);
    add(gpu::depthFormat, packed_);
    return planes;
}

gpu::RenderPass GBufferPass::createPass() const {
    std::vector<gpu::Attachment> attachments;
    for (const Plane& plane : planes_) {
        const bool stored = plane.shadingReads && !inTile_;
        attachments.push_back({.image = &plane.image,
                               .store = stored ? vk::AttachmentStoreOp::eStore : vk::AttachmentStoreOp::eDontCare});
    }
    attachments[0].clear.color.uint32 = std::array{~0U, 0U, 0U, 0U};  // no triangle

    const auto depth = static_cast<uint32_t>(planes_.size() - 1);
    std::vector<gpu::Subpass> subpasses{{.colors = packed_ ? std::vector{0U, 1U} : std::vector{0U}, .depth = depth}};
    if (inTile_) {
        attachments.push_back({.image = &context_.film.target(), .load = vk::AttachmentLoadOp::eDontCare});
        subpasses.push_back({.colors = {depth + 1}, .inputs = packed_ ? std::vector{0U, 1U, depth} : std::vector{0U}});
    }
    return {context_.device, attachments, subpasses};
}

GeometryPipelines GBufferPass::createPipelines() const {
    const auto state = [&](const std::string& name) {
        return gpu::GraphicsState{embeddedShader(name + ".vert"), embeddedShader(name + ".frag"), &pass_};
    };
    const std::string form = packed_ ? "packed" : "visibility";
    return {program_, state(form),
            context_.scene.has(shader::featurePrimaryCutOuts) ? std::optional(state("alpha-" + form)) : std::nullopt};
}

void GBufferPass::expose(std::vector<gpu::Binding>& bindings) const {
    uint32_t index = shader::bindingGBuffer;
    for (const Plane& plane : planes_) {
        if (!plane.shadingReads) continue;
        bindings.push_back(inTile_ ? gpu::inputAttachment(index, plane.image)
                                   : gpu::sampledImage(index, plane.image, *sampler_));
        ++index;
    }
}

void GBufferPass::cull(const shader::Frame& frame) {
    visible_.collect(context_.state, Frustum(frame.clipFromWorld));
}

void GBufferPass::record(gpu::Commands& commands) const {
    rasterize(commands, {.extent = context_.film.size()});
    commands->endRenderPass();
    for (const Plane& plane : planes_) {
        if (!plane.shadingReads) continue;
        commands.transition(plane.image, plane.writtenAs, Use::Sampled);
        commands.countLoad(plane.image, context_.film.size());
    }
    commands.endPass("raster");
}

void GBufferPass::recordFirstSubpass(gpu::Commands& commands, const vk::Rect2D& area) const {
    rasterize(commands, area);
    commands->nextSubpass(vk::SubpassContents::eInline);
}

void GBufferPass::rasterize(gpu::Commands& commands, const vk::Rect2D& area) const {
    for (const Plane& plane : planes_) commands.transition(plane.image, Use::Discard, plane.writtenAs);
    pass_.begin(commands, area);
    commands->bindIndexBuffer(cornerIndices_.handle(), 0, vk::IndexType::eUint32);
    pipelines_.draw(commands, visible_, GeometryPipelines::Faces::Visible);
}

}  // namespace raygauge
