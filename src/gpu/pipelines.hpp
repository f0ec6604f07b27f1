#pragma once

#include "gpu/descriptors.hpp"
#include "gpu/render_pass.hpp"
#include "gpu/shader.hpp"

namespace raygauge::gpu {

/// What the pipelines of one pass share.
struct Program {
    const Device& device;
    std::string_view pass;  // goes into their labels
    DescriptorSet set;
    std::vector<uint32_t> constants;  // specialization constant i
};

/// The first output is added to what was there, times one less that output's alpha, or times the second output.
enum class Blending : uint8_t { None, Alpha, DualSource };

enum class DepthTest : uint8_t { Nearer, Equal };

/// Counter-clockwise front faces and reversed depth. The viewport is dynamic.
struct GraphicsState {
    Shader vertex;
    std::optional<Shader> fragment;
    const RenderPass* pass = nullptr;
    uint32_t subpass = 0;
    DepthTest depthTest = DepthTest::Nearer;
    bool writesDepth = true;
    vk::ColorComponentFlags channels = ~vk::ColorComponentFlags{};  // that a fragment shader writes
    Blending blending = Blending::None;
    bool culls = false;  // its draws call Pipeline::setCullMode
};

class Pipeline {
public:
    Pipeline(const Program& program, const Shader& compute);
    Pipeline(const Program& program, const GraphicsState& state);

    /// Binds the program's descriptor set too.
    void bind(const Commands& commands) const;
    [[nodiscard]] vk::Pipeline handle() const { return *pipeline_; }
    /// After each binding of a pipeline that culls, and before its draws.
    void setCullMode(const vk::raii::CommandBuffer& buffer, vk::CullModeFlagBits mode) const;

    template <typename Constants>
    void push(const Commands& commands, const Constants& constants) const {
        commands->pushConstants<Constants>(layout_, vk::ShaderStageFlagBits::eAll, 0, constants);
    }

private:
    vk::PipelineBindPoint bindPoint_;
    vk::PipelineLayout layout_;
    vk::DescriptorSet set_;
    vk::raii::Pipeline pipeline_ = nullptr;
    // On a device whose pipelines fix their cull mode.
    vk::raii::Pipeline cullingBacks_ = nullptr;
    vk::raii::Pipeline cullingFronts_ = nullptr;
};

/// A compute shader that reaches its buffers by the addresses in its push constants, and so needs no bindings.
class Kernel {
public:
    Kernel(const Device& device, std::string_view pass, const Shader& shader, std::vector<uint32_t> constants = {})
        : program_{device, pass, DescriptorSet(device, {}), std::move(constants)}, pipeline_(program_, shader) {}

    template <typename Arguments>
    void dispatch(const Commands& commands, const Arguments& arguments, glm::uvec2 groups) const {
        pipeline_.bind(commands);
        pipeline_.push(commands, arguments);
        commands->dispatch(groups.x, groups.y, 1);
    }

private:
    Program program_;
    Pipeline pipeline_;
};

struct RayShaders {
    Shader generation;
    Shader miss;
    Shader closestHit;
    Shader anyHit;
};

/// A ray tracing pipeline of recursion depth 1, with its shader binding table.
class RayPipeline {
public:
    RayPipeline(const Program& program, const RayShaders& shaders, Commands& setup);

    /// The area's corner is pushed as a constant.
    void trace(const Commands& commands, const vk::Rect2D& area) const;

private:
    vk::PipelineLayout layout_;
    vk::DescriptorSet set_;
    vk::raii::Pipeline pipeline_ = nullptr;
    Buffer table_;
    std::array<vk::StridedDeviceAddressRegionKHR, 3> regions_;  // generation, miss, hit
};

}  // namespace raygauge::gpu
