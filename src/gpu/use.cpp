#include "gpu/use.hpp"

namespace raygauge::gpu {

Access accessOf(Use use, const Device& device) {
    using S = vk::PipelineStageFlagBits;
    using A = vk::AccessFlagBits;
    using L = vk::ImageLayout;
    vk::PipelineStageFlags shaders = S::eVertexShader | S::eFragmentShader | S::eComputeShader;
    if (device.capabilities().rayTracingPipeline) shaders |= S::eRayTracingShaderKHR;
    const vk::PipelineStageFlags builds =
        device.capabilities().accelerationStructures() ? S::eAccelerationStructureBuildKHR : S::eNone;

    switch (use) {
        case Use::Discard: return {S::eAllCommands, A::eMemoryWrite, L::eUndefined};
        case Use::Anything: return {S::eAllCommands, A::eMemoryRead | A::eMemoryWrite};
        case Use::TransferRead: return {S::eTransfer, A::eTransferRead, L::eTransferSrcOptimal};
        case Use::TransferWrite: return {S::eTransfer, A::eTransferWrite, L::eTransferDstOptimal};
        case Use::TransferWithin: return {S::eTransfer, A::eTransferRead | A::eTransferWrite, L::eGeneral};
        case Use::HostRead: return {S::eHost, A::eHostRead};
        case Use::SceneRead:
            return {shaders | builds | S::eVertexInput | S::eDrawIndirect,
                    A::eShaderRead | A::eUniformRead | A::eIndexRead | A::eIndirectCommandRead};
        case Use::Sampled: return {shaders, A::eShaderRead, L::eShaderReadOnlyOptimal};
        case Use::Storage: return {shaders, A::eShaderRead | A::eShaderWrite, L::eGeneral};
        case Use::ColorAttachment:
            return {S::eColorAttachmentOutput, A::eColorAttachmentRead | A::eColorAttachmentWrite,
                    L::eColorAttachmentOptimal};
        case Use::DepthAttachment:
            return {S::eEarlyFragmentTests | S::eLateFragmentTests,
                    A::eDepthStencilAttachmentRead | A::eDepthStencilAttachmentWrite,
                    L::eDepthStencilAttachmentOptimal};
        case Use::StructureBuild: return {builds, A::eAccelerationStructureReadKHR | A::eAccelerationStructureWriteKHR};
        case Use::Trace: return {shaders, A::eAccelerationStructureReadKHR};
    }
    return {};
}

}  // namespace raygauge::gpu
