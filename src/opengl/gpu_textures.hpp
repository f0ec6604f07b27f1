#pragma once

#include "opengl/context.hpp"
#include "pack/packed_scene.hpp"

namespace raygauge::opengl {

/// The materials' textures, and the sky's maps, which stay bound.
class GpuTextures {
public:
    GpuTextures(Context& context, const PackedScene& packed, bool software);

    void bindMaterial(uint32_t material);

private:
    struct Slots {
        std::array<GLuint, shader::slotCount> textures{};
        std::array<GLuint, shader::slotCount> samplers{};
    };

    std::vector<Slots> materials_;
    std::optional<uint32_t> bound_;
};

}  // namespace raygauge::opengl
