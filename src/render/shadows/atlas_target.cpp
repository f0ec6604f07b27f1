#include "render/shadows/atlas_target.hpp"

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

bool followsInStrip(const ShadowDraw& last, const ShadowDraw& next) {
    return next.size == last.size && next.corner == last.corner + glm::uvec2(last.size, 0);
}

}  // namespace

void sortByPlace(std::vector<ShadowDraw>& maps) {
    std::ranges::sort(maps, {}, [](const ShadowDraw& map) { return std::tuple(map.size, map.corner.y, map.corner.x); });
}

AtlasTarget::AtlasTarget(const RenderContext& context, const gpu::Image& atlas)
    : scene_(context.scene),
      atlas_(atlas),
      inStrips_(context.device.adapter().info.tileBased),
      clearing_(createPass(context.device, atlas, vk::AttachmentLoadOp::eClear)),
      keeping_(createPass(context.device, atlas, vk::AttachmentLoadOp::eLoad)),
      program_(context.scene.program(shadowMapPass)),
      pipelines_(program_, {.vertex = embeddedShader("shadow.vert"), .pass = &clearing_},
                 alphaTestedState(context.scene, clearing_)) {}

std::vector<std::span<const ShadowDraw>> AtlasTarget::groupsOf(std::span<const ShadowDraw> maps,
                                                               std::optional<uint64_t> trianglesInMap) const {
    // A submission can end only between groups.
    const uint64_t largest =
        trianglesInMap ? gpu::Commands::trianglesPerSubmission / std::max<uint64_t>(*trianglesInMap, 1) : 16;
    std::vector<std::span<const ShadowDraw>> groups;
    for (size_t first = 0, end = 1; first < maps.size(); ++end) {
        if (end < maps.size() && end - first < largest && (!inStrips_ || followsInStrip(maps[end - 1], maps[end])))
            continue;
        groups.emplace_back(maps.subspan(first, end - first));
        first = end;
    }
    return groups;
}

void AtlasTarget::begin(gpu::Commands& commands, std::span<const ShadowDraw> group, vk::AttachmentLoadOp load) const {
    const bool clears = load == vk::AttachmentLoadOp::eClear;
    commands.barrier(gpu::Use::DepthAttachment, gpu::Use::DepthAttachment);
    if (inStrips_) {
        (clears ? clearing_ : keeping_).begin(commands, areaOf(group));
    } else {
        beginScattered(commands, group, clears);
    }
    commands->bindIndexBuffer(scene_.indices().handle(), 0, vk::IndexType::eUint32);
}

void AtlasTarget::beginScattered(gpu::Commands& commands, std::span<const ShadowDraw> group, bool clears) const {
    keeping_.beginUncounted(commands);
    std::vector<vk::ClearRect> cleared;
    for (const ShadowDraw& map : group) {
        const vk::Rect2D area = areaOf({&map, 1});
        commands.countStore(atlas_, area.extent);
        if (clears) {
            cleared.push_back({.rect = area, .layerCount = 1});
        } else {
            commands.countLoad(atlas_, area.extent);
        }
    }
    if (clears) commands->clearAttachments(vk::ClearAttachment{.aspectMask = vk::ImageAspectFlagBits::eDepth}, cleared);
}

void AtlasTarget::select(const gpu::Commands& commands, const ShadowDraw& map) const {
    gpu::setViewport(*commands, areaOf({&map, 1}));
    pipelines_.push(commands, map.clipFromWorld);
}

}  // namespace raygauge
