#include "opengl/probe_pass.hpp"

#include "shaders/opengl/units.h"

namespace raygauge::opengl {

ProbePass::ProbePass(const RenderContext& context)
    : traffic_(context.traffic),
      plan_(context.state, context.settings),
      set_(context.gl.createBuffer(std::span(&plan_.set(), 1))) {
    glBindBufferBase(GL_UNIFORM_BUFFER, shader::blockProbeSet, set_);
    if (plan_.count() == 0) return;

    const bool classic = plan_.mode() == CubeMapMode::Classic;
    const glm::uvec2 size(plan_.faceSize());
    const GLuint depth =
        context.gl.createTexture(classic ? GL_TEXTURE_2D : GL_TEXTURE_CUBE_MAP, GL_DEPTH_COMPONENT32F, size);
    if (classic) classicFace_ = context.gl.createTexture(GL_TEXTURE_2D, GL_RGBA16F, size);
    for (uint32_t i = 0; i < plan_.count(); ++i) {
        maps_.push_back(context.gl.createTexture(GL_TEXTURE_CUBE_MAP, GL_RGBA16F, size));
        framebuffers_.push_back(createFramebuffer(classic ? classicFace_ : maps_.back(), depth));
    }
    pass_.emplace(context, plan_, maps_, ForwardPass::Target::Probes);
}

bool ProbePass::draw(bool redrawAll) {
    const uint64_t cubeBytes = shader::probeFaces * imageBytes(GL_RGBA16F, glm::uvec2(plan_.faceSize()));
    const bool anyStale = plan_.update(redrawAll);
    for (bool stale = anyStale; stale; stale = plan_.settle()) {
        upload(set_, std::span(&plan_.set(), 1));
        for (const uint32_t probe : plan_.stale()) {
            traffic_.loadedBytes += cubeBytes;
            traffic_.storedBytes += cubeBytes;
            if (plan_.mode() == CubeMapMode::Classic) {
                traffic_.storedBytes += cubeBytes;
                drawAndCopy(probe);
            } else {
                pass_->list().collectProbe(probe);
                pass_->draw(framebuffers_[probe], glm::uvec2(plan_.faceSize()), probe);
            }
        }
    }
    return anyStale;
}

void ProbePass::drawAndCopy(uint32_t probe) {
    const uint32_t side = plan_.faceSize();
    for (uint32_t face = 0; face < shader::probeFaces; ++face) {
        pass_->list().collectProbe(probe, face);
        pass_->draw(framebuffers_[probe], glm::uvec2(side), probe, face);
        glCopyImageSubData(classicFace_, GL_TEXTURE_2D, 0, 0, 0, 0, maps_[probe], GL_TEXTURE_CUBE_MAP, 0, 0, 0, face,
                           side, side, 1);
    }
}

}  // namespace raygauge::opengl
