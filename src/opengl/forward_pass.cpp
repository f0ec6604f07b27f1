#include "opengl/forward_pass.hpp"

#include <algorithm>
#include <utility>

#include "shaders/opengl/units.h"

namespace raygauge::opengl {
namespace {

void setEnabled(GLenum capability, bool enabled) {
    if (enabled)
        glEnable(capability);
    else
        glDisable(capability);
}

void cull(CulledSide side) {
    setEnabled(GL_CULL_FACE, side != CulledSide::None);
    if (side != CulledSide::None) glCullFace(side == CulledSide::Back ? GL_BACK : GL_FRONT);
}

}  // namespace

ForwardPass::ForwardPass(const RenderContext& context, const ProbePlan& plan, std::span<const GLuint> maps,
                         Target target)
    : context_(context),
      maps_(maps),
      target_(target == Target::Probes ? probeTarget(plan.mode() == CubeMapMode::Tuned) : ForwardTarget::Camera),
      indirect_(plan.mode() != CubeMapMode::Classic),
      list_(context.state, &plan, context.programs.features()),
      argumentBuffer_(context.gl.createBuffer(0, nullptr)) {
    const auto create = [&](const LayerStyle& style) {
        const GLuint program =
            context.programs.link(vertexShaderName(style, target_), fragmentShaderName(style, target_));
        return Pipeline{style, program, glGetUniformLocation(program, "targetProbe")};
    };
    for (size_t i = 0; i < layers_.size(); ++i) {
        if (mayFill(static_cast<Layer>(i), context.state.packed())) layers_[i] = create(layerStyles[i]);
    }
    sky_ = create(skyStyle);
    glBlendFunc(GL_ONE, GL_SRC1_COLOR);
}

void ForwardPass::Pipeline::bind(uint32_t probe) const {
    const GLboolean writesColor = style.fragmentShader ? GL_TRUE : GL_FALSE;
    glUseProgram(program);
    glUniform1ui(targetProbe, probe);
    glColorMask(writesColor, writesColor, writesColor, writesColor);
    glDepthMask(style.writesDepth ? GL_TRUE : GL_FALSE);
    glDepthFunc(style.passesEqualDepth ? GL_GEQUAL : GL_GREATER);
    setEnabled(GL_BLEND, style.blends);
}

void ForwardPass::draw(GLuint framebuffer, glm::uvec2 size, uint32_t probe, uint32_t classicFace) {
    if (indirect_) uploadArguments();
    glBindTextureUnit(shader::unitProbe, 0);  // it may be the one about to be drawn
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, size.x, size.y);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);

    const Pipeline* bound = nullptr;
    const auto use = [&](const Pipeline& pipeline, CulledSide side) {
        if (std::exchange(bound, &pipeline) != &pipeline) pipeline.bind(probe);
        cull(side);
    };
    size_t firstArgument = 0;
    for (const Batch& batch : list_.batches()) {
        if (batch.layer == Layer::Blended) {
            use(sky_, CulledSide::None);
            glDrawArraysInstancedBaseInstance(GL_TRIANGLES, 0, 3,
                                              target_ == ForwardTarget::CubeMap ? shader::probeFaces : 1, classicFace);
            if (target_ == ForwardTarget::Camera && context_.settings.debugView == DebugView::CubeFaces)
                showCubeFaces();
        }
        if (batch.draws.empty()) continue;
        use(layers_[static_cast<size_t>(batch.layer)], batch.side);
        drawBatch(batch.draws, firstArgument);
        firstArgument += batch.draws.size();
    }
    glDisable(GL_BLEND);
    const GLenum depth = GL_DEPTH_ATTACHMENT;
    glInvalidateNamedFramebufferData(framebuffer, 1, &depth);
}

// The sky's shader draws them, and can read only one map at a time.
void ForwardPass::showCubeFaces() const {
    for (uint32_t probe = 0; probe < maps_.size(); ++probe) {
        glBindTextureUnit(shader::unitProbe, maps_[probe]);
        sky_.bind(probe);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}

void ForwardPass::uploadArguments() {
    arguments_.clear();
    for (const Batch& batch : list_.batches())
        arguments_.insert(arguments_.end(), batch.draws.begin(), batch.draws.end());
    if (arguments_.size() > argumentCapacity_) {
        argumentCapacity_ = 2 * arguments_.size();
        context_.gl.resizeBuffer(argumentBuffer_, argumentCapacity_ * sizeof(ForwardDraw));
    }
    upload(argumentBuffer_, arguments_);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, argumentBuffer_);
}

void ForwardPass::drawBatch(std::span<const ForwardDraw> draws, size_t firstArgument) const {
    while (!draws.empty()) {
        const ForwardDraw& first = draws.front();
        const auto differs = [&](const ForwardDraw& draw) {
            return draw.texturedMaterial != first.texturedMaterial || draw.probe != first.probe;
        };
        const std::span run(draws.begin(), std::ranges::find_if(draws, differs));
        if (first.texturedMaterial != ForwardDraw::none) context_.textures.bindMaterial(first.texturedMaterial);
        if (first.probe != ForwardDraw::none) glBindTextureUnit(shader::unitProbe, maps_[first.probe]);

        if (indirect_) {
            glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT,
                                        bufferOffset(firstArgument * sizeof(ForwardDraw)), run.size(),
                                        sizeof(ForwardDraw));
        } else {
            for (const ForwardDraw& draw : run) {
                glDrawElementsInstancedBaseInstance(GL_TRIANGLES, draw.indexCount, GL_UNSIGNED_INT,
                                                    bufferOffset(draw.firstIndex * sizeof(uint32_t)),
                                                    draw.instanceCount, draw.firstInstance);
            }
        }
        draws = draws.subspan(run.size());
        firstArgument += run.size();
    }
}

}  // namespace raygauge::opengl
