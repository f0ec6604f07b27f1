#pragma once

#include <span>

#include "pack/packed_scene.hpp"

namespace raygauge {

/// Appends a primitive's vertices, taking the attributes that deform from `pose` and `node` where that is given.
void appendVertices(Vertices& out, const Primitive& primitive, const Pose& pose, std::optional<uint32_t> node,
                    const glm::dmat4& transform);

void appendExtras(std::vector<shader::VertexExtras>& out, const Primitive& primitive);

}  // namespace raygauge
