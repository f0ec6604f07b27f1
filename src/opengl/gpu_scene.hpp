#pragma once

#include "opengl/gpu_textures.hpp"
#include "opengl/programs.hpp"
#include "pack/scene_state.hpp"
#include "raygauge/renderer.hpp"

namespace raygauge::opengl {

/// The scene's buffers, which stay bound, kept current with a SceneState.
class GpuScene {
public:
    GpuScene(Context& context, const SceneState& state);

    /// Uploads the state's last changes.
    void update(Context& context, const SceneState& state);
    void setFrame(const shader::Frame& frame) const;

private:
    GLuint frame_;
    GLuint positions_;
    GLuint attributes_;
    GLuint instances_;
    GLuint lights_;
    GLuint lightCells_;
    size_t lightCellCapacity_;
};

/// What a pass draws with. All of it outlives the pass.
struct RenderContext {
    Context& gl;
    const Settings& settings;
    const SceneState& state;
    GpuTextures& textures;
    Programs& programs;
    AttachmentTraffic& traffic;  // of the frame being drawn
};

/// Returns the buffer.
GLuint bindStorage(int binding, GLuint buffer);

}  // namespace raygauge::opengl
