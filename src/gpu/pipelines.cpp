#include "gpu/pipelines.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "gpu/spirv.hpp"

namespace raygauge::gpu {
namespace {

using ShaderStage = vk::ShaderStageFlagBits;

// The shader stages of one pipeline, specialized, for as long as it takes to create it.
class Stages {
public:
    explicit Stages(const Program& program) : device_(program.device), constants_(program.constants) {
        for (uint32_t id = 0; id < program.constants.size(); ++id) entries_.push_back({id, id * 4, 4});
        specialization_ = {static_cast<uint32_t>(entries_.size()), entries_.data(), entries_.size() * 4,
                           program.constants.data()};
    }

    void add(ShaderStage stage, const Shader& shader) {
        std::span<const uint32_t> code = shader.code;
        std::vector<uint32_t> edited;
        if (!device_.capabilities().specializedArrays) code = edited = withConstantsFixed(code, constants_);
        if (device_.capabilities().reconvergence && shufflesLanes(code)) code = edited = withReconvergence(code);
        modules_.push_back(device_->createShaderModule({.codeSize = code.size_bytes(), .pCode = code.data()}));
        stages_.push_back(
            {.stage = stage, .module = *modules_.back(), .pName = "main", .pSpecializationInfo = &specialization_});
    }

    [[nodiscard]] uint32_t count() const { return static_cast<uint32_t>(stages_.size()); }
    [[nodiscard]] const vk::PipelineShaderStageCreateInfo* data() const { return stages_.data(); }

private:
    const Device& device_;
    std::span<const uint32_t> constants_;
    std::vector<vk::SpecializationMapEntry> entries_;
    vk::SpecializationInfo specialization_;
    std::vector<vk::raii::ShaderModule> modules_;
    std::vector<vk::PipelineShaderStageCreateInfo> stages_;
};

vk::PipelineCreateFlags statisticsFlag(const Device& device) {
    const bool wanted = device.capabilities().shaderStatistics;
    return wanted ? vk::PipelineCreateFlagBits::eCaptureStatisticsKHR : vk::PipelineCreateFlags{};
}

vk::PipelineColorBlendAttachmentState colorState(const GraphicsState& state) {
    if (!state.fragment) return {};
    if (state.blending == Blending::None) return {.colorWriteMask = state.channels};
    const bool dual = state.blending == Blending::DualSource;
    return {.blendEnable = VK_TRUE,
            .srcColorBlendFactor = vk::BlendFactor::eOne,
            .dstColorBlendFactor = dual ? vk::BlendFactor::eSrc1Color : vk::BlendFactor::eOneMinusSrcAlpha,
            .srcAlphaBlendFactor = vk::BlendFactor::eOne,
            .dstAlphaBlendFactor = dual ? vk::BlendFactor::eSrc1Alpha : vk::BlendFactor::eOneMinusSrcAlpha,
            .colorWriteMask = state.channels};
}

double valueOf(const vk::PipelineExecutableStatisticKHR& statistic) {
    using Format = vk::PipelineExecutableStatisticFormatKHR;
    if (statistic.format == Format::eBool32) return statistic.value.b32;
    if (statistic.format == Format::eInt64) return static_cast<double>(statistic.value.i64);
    return statistic.format == Format::eUint64 ? static_cast<double>(statistic.value.u64) : statistic.value.f64;
}

// Labels the pipeline, and reports what its compiler says of it.
void announce(const Program& program, vk::Pipeline pipeline, std::string_view name) {
    const Device& device = program.device;
    device.label(pipeline, fmt::format("{}: {}", program.pass, name));
    if (!statisticsFlag(device)) return;
    const auto executables = device->getPipelineExecutablePropertiesKHR({.pipeline = pipeline});
    for (uint32_t i = 0; i < executables.size(); ++i) {
        ShaderStatistics shader{.pipeline = std::string(name), .stage = executables[i].name.data()};
        shader.figures.emplace_back("Lanes a wave", executables[i].subgroupSize);
        for (const auto& statistic :
             device->getPipelineExecutableStatisticsKHR({.pipeline = pipeline, .executableIndex = i})) {
            shader.figures.emplace_back(statistic.name.data(), valueOf(statistic));
        }
        device.adapter().reportShader(shader);
    }
}

}  // namespace

Pipeline::Pipeline(const Program& program, const Shader& compute)
    : bindPoint_(vk::PipelineBindPoint::eCompute), layout_(program.set.pipelineLayout()), set_(program.set.handle()) {
    Stages stages(program);
    stages.add(ShaderStage::eCompute, compute);
    pipeline_ = program.device->createComputePipeline(
        program.device.pipelineCache(),
        {.flags = statisticsFlag(program.device), .stage = *stages.data(), .layout = layout_});
    announce(program, *pipeline_, compute.name);
}

Pipeline::Pipeline(const Program& program, const GraphicsState& state)
    : bindPoint_(vk::PipelineBindPoint::eGraphics), layout_(program.set.pipelineLayout()), set_(program.set.handle()) {
    Stages stages(program);
    stages.add(ShaderStage::eVertex, state.vertex);
    if (state.fragment) stages.add(ShaderStage::eFragment, *state.fragment);

    const Subpass& subpass = state.pass->subpass(state.subpass);
    const vk::PipelineVertexInputStateCreateInfo noAttributes;  // shaders fetch their own
    const vk::PipelineInputAssemblyStateCreateInfo triangles{.topology = vk::PrimitiveTopology::eTriangleList};
    const vk::PipelineViewportStateCreateInfo viewport{.viewportCount = 1, .scissorCount = 1};
    const vk::PipelineMultisampleStateCreateInfo oneSample;
    const vk::PipelineDepthStencilStateCreateInfo depth{
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = state.writesDepth ? VK_TRUE : VK_FALSE,
        .depthCompareOp = state.depthTest == DepthTest::Equal ? vk::CompareOp::eEqual : vk::CompareOp::eGreater};
    const std::vector colors(subpass.colors.size(), colorState(state));
    const vk::PipelineColorBlendStateCreateInfo blend{.attachmentCount = static_cast<uint32_t>(colors.size()),
                                                      .pAttachments = colors.data()};
    const bool dynamicCulling = state.culls && program.device.capabilities().dynamicCullMode;
    std::vector dynamicStates{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
    if (dynamicCulling) dynamicStates.push_back(vk::DynamicState::eCullModeEXT);
    const vk::PipelineDynamicStateCreateInfo dynamic{.dynamicStateCount = static_cast<uint32_t>(dynamicStates.size()),
                                                     .pDynamicStates = dynamicStates.data()};
    const auto create = [&](vk::CullModeFlagBits cullMode) {
        const vk::PipelineRasterizationStateCreateInfo raster{
            .cullMode = cullMode, .frontFace = vk::FrontFace::eCounterClockwise, .lineWidth = 1.0F};
        return program.device->createGraphicsPipeline(program.device.pipelineCache(),
                                                      {.flags = statisticsFlag(program.device),
                                                       .stageCount = stages.count(),
                                                       .pStages = stages.data(),
                                                       .pVertexInputState = &noAttributes,
                                                       .pInputAssemblyState = &triangles,
                                                       .pViewportState = &viewport,
                                                       .pRasterizationState = &raster,
                                                       .pMultisampleState = &oneSample,
                                                       .pDepthStencilState = subpass.depth ? &depth : nullptr,
                                                       .pColorBlendState = &blend,
                                                       .pDynamicState = &dynamic,
                                                       .layout = layout_,
                                                       .renderPass = state.pass->handle(),
                                                       .subpass = state.subpass});
    };
    const std::string_view name = state.fragment.value_or(state.vertex).name;
    pipeline_ = create(vk::CullModeFlagBits::eNone);
    announce(program, *pipeline_, name);
    if (!state.culls || dynamicCulling) return;
    cullingBacks_ = create(vk::CullModeFlagBits::eBack);
    cullingFronts_ = create(vk::CullModeFlagBits::eFront);
    program.device.label(*cullingBacks_, fmt::format("{}: {}, without backs", program.pass, name));
    program.device.label(*cullingFronts_, fmt::format("{}: {}, without fronts", program.pass, name));
}

void Pipeline::setCullMode(const vk::raii::CommandBuffer& buffer, vk::CullModeFlagBits mode) const {
    if (!*cullingBacks_) {
        buffer.setCullModeEXT(mode);
    } else if (mode == vk::CullModeFlagBits::eNone) {
        buffer.bindPipeline(bindPoint_, *pipeline_);
    } else {
        buffer.bindPipeline(bindPoint_, mode == vk::CullModeFlagBits::eBack ? *cullingBacks_ : *cullingFronts_);
    }
}

void Pipeline::bind(const Commands& commands) const {
    commands->bindPipeline(bindPoint_, *pipeline_);
    if (set_) commands->bindDescriptorSets(bindPoint_, layout_, 0, set_, {});
}

RayPipeline::RayPipeline(const Program& program, const RayShaders& shaders, Commands& setup)
    : layout_(program.set.pipelineLayout()), set_(program.set.handle()) {
    Stages stages(program);
    stages.add(ShaderStage::eRaygenKHR, shaders.generation);
    stages.add(ShaderStage::eMissKHR, shaders.miss);
    stages.add(ShaderStage::eClosestHitKHR, shaders.closestHit);
    stages.add(ShaderStage::eAnyHitKHR, shaders.anyHit);
    const auto group = [](vk::RayTracingShaderGroupTypeKHR type, uint32_t general, uint32_t closestHit,
                          uint32_t anyHit) {
        return vk::RayTracingShaderGroupCreateInfoKHR{.type = type,
                                                      .generalShader = general,
                                                      .closestHitShader = closestHit,
                                                      .anyHitShader = anyHit,
                                                      .intersectionShader = VK_SHADER_UNUSED_KHR};
    };
    constexpr uint32_t none = VK_SHADER_UNUSED_KHR;
    const std::array groups{group(vk::RayTracingShaderGroupTypeKHR::eGeneral, 0, none, none),
                            group(vk::RayTracingShaderGroupTypeKHR::eGeneral, 1, none, none),
                            group(vk::RayTracingShaderGroupTypeKHR::eTrianglesHitGroup, none, 2, 3)};
    pipeline_ = program.device->createRayTracingPipelineKHR(nullptr, program.device.pipelineCache(),
                                                            {.flags = statisticsFlag(program.device),
                                                             .stageCount = stages.count(),
                                                             .pStages = stages.data(),
                                                             .groupCount = groups.size(),
                                                             .pGroups = groups.data(),
                                                             .maxPipelineRayRecursionDepth = 1,
                                                             .layout = layout_});
    announce(program, *pipeline_, shaders.generation.name);

    using Properties = vk::PhysicalDeviceRayTracingPipelinePropertiesKHR;
    const auto properties =
        program.device.adapter().physical.getProperties2<vk::PhysicalDeviceProperties2, Properties>().get<Properties>();
    const vk::DeviceSize stride = alignUp(properties.shaderGroupHandleSize, properties.shaderGroupBaseAlignment);
    table_ = Buffer(setup.allocator(), "shader binding table", stride * groups.size(),
                    vk::BufferUsageFlagBits::eShaderBindingTableKHR);
    for (uint32_t i = 0; i < groups.size(); ++i) {
        setup.upload(table_,
                     pipeline_.getRayTracingShaderGroupHandlesKHR<std::byte>(i, 1, properties.shaderGroupHandleSize),
                     i * stride);
        regions_[i] = vk::StridedDeviceAddressRegionKHR{table_.address() + i * stride, stride, stride};
    }
}

void RayPipeline::trace(const Commands& commands, const vk::Rect2D& area) const {
    commands->bindPipeline(vk::PipelineBindPoint::eRayTracingKHR, *pipeline_);
    commands->bindDescriptorSets(vk::PipelineBindPoint::eRayTracingKHR, layout_, 0, set_, {});
    commands->pushConstants<vk::Offset2D>(layout_, ShaderStage::eAll, 0, area.offset);
    commands->traceRaysKHR(regions_[0], regions_[1], regions_[2], {}, area.extent.width, area.extent.height, 1);
}

}  // namespace raygauge::gpu
