// Lists each map's casters on the CPU.
#include "render/shadows/casters.hpp"

namespace raygauge {
namespace {

class CpuCulledCasters final : public ShadowCasters {
public:
    CpuCulledCasters(const RenderContext& context, const gpu::Image& atlas)
        : state_(context.state), lodError_(context.recipe.settings.lodError), target_(context, atlas) {}

    void draw(gpu::Commands& commands, Mobility casters, std::span<const ShadowDraw> maps) override {
        for (const std::span<const ShadowDraw> group : target_.groupsOf(maps)) {
            if (commands.dueForSplit()) commands.split();
            drawGroup(commands, casters, group);
        }
    }

private:
    void drawGroup(gpu::Commands& commands, Mobility casters, std::span<const ShadowDraw> group) {
        const uint64_t mostInPass = commands.device().capabilities().mostTrianglesInPass.value_or(UINT64_MAX);
        target_.begin(commands, group, loadFor(casters));
        for (uint64_t inPass = 0; const ShadowDraw& map : group) {
            list_.collect(state_, {map.clipFromWorld, map.frustum, glm::uvec2(map.size), lodError_}, Surfaces::All,
                          casters);
            if (inPass > 0 && inPass + list_.triangleCount() > mostInPass) {
                commands->endRenderPass();
                target_.begin(commands, group, vk::AttachmentLoadOp::eLoad);
                inPass = 0;
            }
            inPass += list_.triangleCount();
            target_.select(commands, map);
            target_.pipelines().draw(commands, list_, GeometryPipelines::Faces::Both);
            commands.countTriangles(list_.triangleCount());
        }
        commands->endRenderPass();
    }

    const SceneState& state_;
    float lodError_;
    AtlasTarget target_;
    DrawList list_;
};

}  // namespace

std::unique_ptr<ShadowCasters> createCpuCulledCasters(const RenderContext& context, const gpu::Image& atlas) {
    return std::make_unique<CpuCulledCasters>(context, atlas);
}

}  // namespace raygauge
