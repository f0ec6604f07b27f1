#include "opengl/gpu_scene.hpp"

#include "shaders/opengl/units.h"

namespace raygauge::opengl {
namespace {

template <typename Item>
void uploadRange(GLuint buffer, std::span<const Item> items, Range range) {
    upload(buffer, items.subspan(range.first, range.count), range.first);
}

}  // namespace

GLuint bindStorage(int binding, GLuint buffer) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer);
    return buffer;
}

GpuScene::GpuScene(Context& context, const SceneState& state)
    : frame_(context.createBuffer(sizeof(shader::Frame), nullptr)),
      positions_(bindStorage(shader::storagePositions, context.createBuffer(state.geometry().vertices.positions))),
      attributes_(bindStorage(shader::storageAttributes, context.createBuffer(state.geometry().vertices.attributes))),
      instances_(bindStorage(shader::storageInstances, context.createBuffer(state.instances()))),
      lights_(bindStorage(shader::storageLights, context.createBuffer(state.lights().lights()))),
      lightCells_(bindStorage(shader::storageLightCells, context.createBuffer(state.lights().cellWords()))),
      lightCellCapacity_(state.lights().cellWords().size()) {
    bindStorage(shader::storageExtras, context.createBuffer(state.geometry().extras));
    bindStorage(shader::storageMaterials, context.createBuffer(state.packed().materials.materials));
    bindStorage(shader::storageTextureSlots, context.createBuffer(state.packed().materials.slots));
    glBindBufferBase(GL_UNIFORM_BUFFER, shader::blockFrame, frame_);

    GLuint vertexArray = 0;  // without attributes: shaders fetch their own, as under Vulkan
    glCreateVertexArrays(1, &vertexArray);
    glVertexArrayElementBuffer(vertexArray, context.createBuffer(state.geometry().indices));
    glBindVertexArray(vertexArray);
}

void GpuScene::update(Context& context, const SceneState& state) {
    const SceneState::Changes& changes = state.changes();
    uploadRange(instances_, state.instances(), changes.instances);
    uploadRange(lights_, state.lights().lights(), changes.lights.lights);
    const std::span<const uint32_t> words = state.lights().cellWords();
    if (words.size() <= lightCellCapacity_) {
        uploadRange(lightCells_, words, changes.lights.cellWords);
        return;
    }
    lightCellCapacity_ = words.size() * 5 / 4;
    context.resizeBuffer(lightCells_, lightCellCapacity_ * sizeof(uint32_t));
    upload(bindStorage(shader::storageLightCells, lightCells_), words);
}

void GpuScene::setFrame(const shader::Frame& frame) const {
    upload(frame_, std::span(&frame, 1));
}

}  // namespace raygauge::opengl
