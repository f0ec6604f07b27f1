// Draws one sample of the soft reference, with the tables that its samplers read.
#include "pack/sampling_tables.hpp"
#include "render/shade_pass.hpp"

namespace raygauge {
namespace {

constexpr std::string_view softPassName = "soft";

class SoftPass final : public DispatchedShading {
public:
    SoftPass(const RenderContext& context, std::vector<gpu::Binding> bindings, gpu::Commands& setup)
        : DispatchedShading(softPassName, context, std::move(bindings), setup),
          lobeAlbedos_(setup.createBuffer("lobe albedos", lobeAlbedos())) {
        context.scene.addresses().lobeAlbedos = lobeAlbedos_.addressWords();
        const std::vector<float> sky = skyDistribution(context.state.packed().sky);
        if (sky.empty()) return;
        skyDistribution_ = setup.createBuffer("sky distribution", sky);
        context.scene.addresses().skyDistribution = skyDistribution_.addressWords();
    }

private:
    gpu::Buffer lobeAlbedos_;
    gpu::Buffer skyDistribution_;
};

}  // namespace

void addSoftShading(FramePlan& plan, const RenderContext& context) {
    plan.imagePasses.push_back({softPassName,
                                {{FrameImage::Film, ImageAccess::Store}},
                                [context, ofScene = plan.bindings](const auto& images, Setup setup) {
                                    return std::make_unique<SoftPass>(context, shadingBindings(ofScene, images),
                                                                      setup.commands);
                                }});
}

}  // namespace raygauge
