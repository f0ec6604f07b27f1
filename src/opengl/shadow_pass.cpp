#include "opengl/shadow_pass.hpp"

#include <algorithm>
#include <utility>

#include "shaders/opengl/units.h"

namespace raygauge::opengl {
namespace {

void drawTriangles(Range triangles, Range instances) {
    glDrawElementsInstancedBaseInstance(GL_TRIANGLES, 3 * triangles.count, GL_UNSIGNED_INT,
                                        bufferOffset(3 * sizeof(uint32_t) * triangles.first), instances.count,
                                        instances.first);
}

uint64_t tileBytes(uint32_t size) {
    return imageBytes(GL_DEPTH_COMPONENT32F, glm::uvec2(size));
}

}  // namespace

ShadowPass::ShadowPass(const RenderContext& context)
    : context_(context),
      plan_(context.state, ShadowDemand(context.state, choicesOf({Method::CubeMap, Backend::OpenGl}), context.settings),
            context.settings, integer(GL_MAX_TEXTURE_SIZE)),
      views_(bindStorage(shader::storageShadowViews, context.gl.createBuffer(plan_.views()))),
      atlas_(context.gl.createTexture(GL_TEXTURE_2D, GL_DEPTH_COMPONENT32F, plan_.atlasSize())) {
    bindStorage(shader::storageLightShadows, context.gl.createBuffer(plan_.lights()));
    glTextureParameteri(atlas_, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTextureParameteri(atlas_, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    glBindTextureUnit(shader::unitShadowAtlas, atlas_);
    framebuffer_ = createFramebuffer(0, atlas_);

    const auto caster = [](GLuint program) { return Caster{program, glGetUniformLocation(program, "clipFromWorld")}; };
    opaque_ = caster(context.programs.link("shadow.vert"));
    if ((context.programs.features() & (shader::featureCutOuts | shader::featureDimming)) != 0) {
        alphaTested_ = caster(context.programs.link("alpha-shadow.vert", "alpha-shadow.frag"));
    }
}

bool ShadowPass::draw(const shader::Frame& frame, bool redrawAll) {
    const ShadowWork& work = plan_.update(context_.state, frame, redrawAll);
    if (work.empty()) return false;
    upload(views_, plan_.views().subspan(work.views.first, work.views.count), work.views.first);

    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_GREATER);
    drawCasters(Mobility::Any, work.whole);
    drawCasters(Mobility::Still, work.still);
    for (const auto& [from, to, size] : work.copies) {
        glCopyImageSubData(atlas_, GL_TEXTURE_2D, 0, from.x, from.y, 0, atlas_, GL_TEXTURE_2D, 0, to.x, to.y, 0, size,
                           size, 1);
        context_.traffic.loadedBytes += tileBytes(size);
        context_.traffic.storedBytes += tileBytes(size);
    }
    drawCasters(Mobility::Moving, work.moving);
    return true;
}

void ShadowPass::drawCasters(Mobility casters, std::span<const ShadowDraw> views) {
    glEnable(GL_SCISSOR_TEST);
    for (const ShadowDraw& view : views) {
        glViewport(view.corner.x, view.corner.y, view.size, view.size);
        glScissor(view.corner.x, view.corner.y, view.size, view.size);
        if (casters == Mobility::Moving) {
            context_.traffic.loadedBytes += tileBytes(view.size);
        } else {
            glClear(GL_DEPTH_BUFFER_BIT);
        }
        drawView(casters, view);
        context_.traffic.storedBytes += tileBytes(view.size);
    }
    glDisable(GL_SCISSOR_TEST);
}

void ShadowPass::drawView(Mobility casters, const ShadowDraw& view) {
    visible_.collect(context_.state, {.frustum = view.frustum}, Surfaces::All, casters);
    const Caster* bound = nullptr;
    for (const DrawList::Batch& batch : visible_.batches()) {
        const Caster* caster = batch.alpha && alphaTested_ ? &*alphaTested_ : &opaque_;
        if (!batch.draws.empty() && std::exchange(bound, caster) != caster) {
            glUseProgram(caster->program);
            glUniformMatrix4fv(caster->clipFromWorld, 1, GL_FALSE, &view.clipFromWorld[0].x);
        }
        for (const Draw& draw : batch.draws) {
            if (caster == &opaque_) {
                drawTriangles(draw.triangles, draw.instances);
            } else {
                drawByMaterial(draw);
            }
        }
    }
}

// A merged draw may span several materials, whose textures must be bound in turn.
void ShadowPass::drawByMaterial(const Draw& draw) const {
    const PackedGeometry& geometry = context_.state.geometry();
    auto chunk = geometry.chunks.begin() + chunksIn(geometry, draw.triangles).first;
    for (Range run{draw.triangles.first, 0}; run.first < draw.triangles.end(); run = {run.end(), 0}) {
        const uint32_t material = chunk->material;
        for (; run.end() < draw.triangles.end() && chunk->material == material; ++chunk)
            run.count += chunk->triangles.count;
        context_.textures.bindMaterial(material);
        drawTriangles(run, draw.instances);
    }
}

}  // namespace raygauge::opengl
