#include "opengl/deform_pass.hpp"

#include "base/workgroups.hpp"
#include "shaders/opengl/units.h"

namespace raygauge::opengl {

DeformPass::DeformPass(const RenderContext& context) : context_(context) {
    if (!context.state.deforms()) return;
    program_ = context.programs.link("deform.comp");
    bindStorage(shader::storageRest, context.gl.createBuffer(context.state.geometry().restRows));
    for (List* list : {&jobs_, &joints_, &morphs_}) list->buffer = context.gl.createBuffer(0, nullptr);
}

void DeformPass::uploadList(List& list, int binding, std::span<const std::byte> bytes) {
    if (bytes.size() > list.capacity) {
        list.capacity = bytes.size() + bytes.size() / 4;
        context_.gl.resizeBuffer(list.buffer, list.capacity);
    }
    upload(bindStorage(binding, list.buffer), bytes);
}

bool DeformPass::run() {
    const DeformLists& lists = context_.state.changes().deformations;
    if (lists.jobs.empty()) return false;
    uploadList(jobs_, shader::storageDeformJobs, std::as_bytes(std::span(lists.jobs)));
    uploadList(joints_, shader::storageJoints, std::as_bytes(std::span(lists.joints)));
    uploadList(morphs_, shader::storageMorphs, std::as_bytes(std::span(lists.morphs)));

    const glm::uvec2 groups = groupsForJobs(lists.jobs.size(), lists.mostVertices, shader::deformGroupSize);
    glUseProgram(program_);
    glUniform1ui(0, static_cast<GLuint>(lists.jobs.size()));
    glDispatchCompute(groups.x, groups.y, 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    return true;
}

}  // namespace raygauge::opengl
