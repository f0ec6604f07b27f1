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

}  // namespace

ShadowPass::ShadowPass(const RenderContext& context)
    : context_(context),
      plan_(context.state, context.settings, integer(GL_MAX_TEXTURE_SIZE)),
      views_(bindStorage(shader::storageShadowViews, context.gl.createBuffer(plan_.views()))) {
    bindStorage(shader::storageLightShadows, context.gl.createBuffer(plan_.lights()));
    const GLuint atlas = context.gl.createTexture(GL_TEXTURE_2D, GL_DEPTH_COMPONENT32F, plan_.atlasSize());
    glTextureParameteri(atlas, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTextureParameteri(atlas, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    glBindTextureUnit(shader::unitShadowAtlas, atlas);
    framebuffer_ = createFramebuffer(0, atlas);

    const auto caster = [](GLuint program) { return Caster{program, glGetUniformLocation(program, "clipFromWorld")}; };
    opaque_ = caster(context.programs.link("shadow.vert"));
    if ((context.programs.features() & (shader::featureCutOuts | shader::featureDimming)) != 0) {
        alphaTested_ = caster(context.programs.link("alpha-shadow.vert", "alpha-shadow.frag"));
    }
}

bool ShadowPass::draw(const shader::Frame& frame, bool redrawAll) {
    plan_.update(context_.state, frame, redrawAll);
    const std::span<const uint32_t> stale = plan_.stale();
    if (stale.empty()) return false;
    upload(views_, plan_.views().subspan(stale.front(), stale.back() + 1 - stale.front()), stale.front());

    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_GREATER);
    glEnable(GL_SCISSOR_TEST);
    for (const ShadowPlan::Strip& strip : plan_.staleStrips()) {
        glScissor(strip.corner.x, strip.corner.y, strip.size.x, strip.size.y);
        glClear(GL_DEPTH_BUFFER_BIT);
        for (const uint32_t view : strip.views) drawView(view);
        context_.traffic.storedBytes += imageBytes(GL_DEPTH_COMPONENT32F, strip.size);
    }
    glDisable(GL_SCISSOR_TEST);
    return true;
}

void ShadowPass::drawView(uint32_t view) {
    const ShadowPlan::Tile& tile = plan_.tile(view);
    glViewport(tile.corner.x, tile.corner.y, tile.size, tile.size);
    visible_.collect(context_.state, plan_.frustum(view));
    const Caster* bound = nullptr;
    for (const bool alpha : {false, true}) {
        const Caster* caster = alpha && alphaTested_ ? &*alphaTested_ : &opaque_;
        for (const CulledSide side : {CulledSide::Back, CulledSide::Front, CulledSide::None}) {
            if (!visible_.draws(alpha, side).empty() && std::exchange(bound, caster) != caster) {
                glUseProgram(caster->program);
                glUniformMatrix4fv(caster->clipFromWorld, 1, GL_FALSE, &plan_.views()[view].clipFromWorld[0].x);
            }
            for (const Draw& draw : visible_.draws(alpha, side)) {
                if (caster == &opaque_)
                    drawTriangles(draw.triangles, draw.instances);
                else
                    drawByMaterial(draw);
            }
        }
    }
}

// A merged draw may span several materials, whose textures must be bound in turn.
void ShadowPass::drawByMaterial(const Draw& draw) const {
    const std::vector<Chunk>& chunks = context_.state.geometry().chunks;
    auto chunk =
        std::ranges::lower_bound(chunks, draw.triangles.first, {}, [](const Chunk& c) { return c.triangles.first; });
    for (Range run{draw.triangles.first, 0}; run.first < draw.triangles.end(); run = {run.end(), 0}) {
        const uint32_t material = chunk->material;
        for (; run.end() < draw.triangles.end() && chunk->material == material; ++chunk)
            run.count += chunk->triangles.count;
        context_.textures.bindMaterial(material);
        drawTriangles(run, draw.instances);
    }
}

}  // namespace raygauge::opengl
