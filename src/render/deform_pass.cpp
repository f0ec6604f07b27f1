// Morphs and skins the meshes whose shape has changed, before anything draws or traces them.
#include "base/workgroups.hpp"
#include "gpu/list_buffer.hpp"
#include "pack/pass_times.hpp"
#include "render/choices.hpp"
#include "render/culling/cluster_fitter.hpp"
#include "render/embedded_shaders.hpp"

namespace raygauge {
namespace {

struct RestBuffer {
    RestBuffer(gpu::Commands& setup, const PackedGeometry& geometry)
        : rows(setup.createBuffer("rest meshes", geometry.restRows)) {}

    gpu::Buffer rows;
};

class DeformPass final : public Pass {
public:
    DeformPass(const RenderContext& context, Setup setup)
        : context_(context),
          rest_(setup.shared.get<RestBuffer>(setup.commands, context.state.geometry())),
          kernel_(context.device, deformPass, embeddedShader("deform.comp")) {
        if (context.recipe.settings.culling != Culling::Cpu) fitter_.emplace(context, setup.commands);
    }

    void record(gpu::Commands& commands, const FrameInputs& /*frame*/) override {
        const DeformLists& lists = context_.state.changes().deformations;
        if (!lists.jobs.empty()) commands.pass(deformPass, [&] { deform(commands, lists); });
    }

private:
    void deform(gpu::Commands& commands, const DeformLists& lists) {
        const shader::DeformArguments arguments{.rest = rest_->rows.addressWords(),
                                                .jobs = jobs_.upload(commands, lists.jobs),
                                                .joints = joints_.upload(commands, lists.joints),
                                                .morphs = morphs_.upload(commands, lists.morphs),
                                                .positions = context_.scene.addresses().positions,
                                                .attributes = context_.scene.addresses().attributes,
                                                .jobCount = static_cast<uint32_t>(lists.jobs.size())};
        commands.barrier(gpu::Use::TransferWrite, gpu::Use::SceneRead);
        kernel_.dispatch(commands, arguments,
                         groupsForJobs(lists.jobs.size(), lists.mostVertices, shader::deformGroupSize));
        commands.barrier(gpu::Use::Storage, gpu::Use::SceneRead);
        if (fitter_) fitter_->fit(commands);
    }

    RenderContext context_;
    std::shared_ptr<const RestBuffer> rest_;
    gpu::Kernel kernel_;
    std::optional<ClusterFitter> fitter_;
    gpu::ListBuffer jobs_{"deform jobs"};
    gpu::ListBuffer joints_{"joints"};
    gpu::ListBuffer morphs_{"morphs"};
};

}  // namespace

void addDeformation(FramePlan& plan, const RenderContext& context, Setup setup) {
    plan.scenePasses.push_back(std::make_unique<DeformPass>(context, setup));
}

}  // namespace raygauge
