#include "render/culling/cluster_fitter.hpp"

#include "base/workgroups.hpp"
#include "pack/pass_times.hpp"
#include "render/embedded_shaders.hpp"

namespace raygauge {
namespace {

std::vector<uint32_t> thoseThatDeform(std::span<const shader::Cluster> clusters) {
    std::vector<uint32_t> numbers;
    for (uint32_t i = 0; i < clusters.size(); ++i) {
        if (clusters[i].deforms != 0 && clusters[i].triangleCount > 0) numbers.push_back(i);
    }
    return numbers;
}

}  // namespace

ClusterFitter::ClusterFitter(const RenderContext& context, gpu::Commands& setup)
    : kernel_(context.device, deformPass, embeddedShader("fit_clusters.comp")) {
    const LevelsOfDetail* levels = context.state.levelsOfDetail();
    const std::vector<uint32_t> numbers =
        levels != nullptr ? thoseThatDeform(levels->clusters) : thoseThatDeform(clustersOf(context.state.geometry()));
    fitted_ = setup.createBuffer("deforming clusters", numbers);
    arguments_ = {.clusters = context.scene.clusters().addressWords(),
                  .fitted = fitted_.addressWords(),
                  .indices = context.scene.addresses().indices,
                  .positions = context.scene.addresses().positions,
                  .count = static_cast<uint32_t>(numbers.size())};
}

void ClusterFitter::fit(const gpu::Commands& commands) const {
    if (arguments_.count == 0) return;
    constexpr uint32_t mostInRow = 65'535;  // that every device dispatches
    const uint32_t rows = divideUp(arguments_.count, mostInRow);
    kernel_.dispatch(commands, arguments_, {divideUp(arguments_.count, rows), rows});
    commands.barrier(gpu::Use::Storage, gpu::Use::SceneRead);
}

}  // namespace raygauge
