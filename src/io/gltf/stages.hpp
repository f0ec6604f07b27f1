#pragma once

#include "io/gltf/hierarchy.hpp"
#include "io/gltf/materials.hpp"

// The stages of parseGltf, in their order. Scene::nodes[i] comes from Hierarchy::entries[i].
namespace raygauge::gltf {

/// By index in the file, the index in the scene; none for a mesh that is not shown or has no triangles.
using MeshIndices = std::vector<std::optional<uint32_t>>;

[[nodiscard]] MeshIndices readMeshes(Storage& storage, const Hierarchy& hierarchy, MaterialReader& materials,
                                     const Warn& warn, Scene& scene);

/// With their lights, cameras and skins.
void readNodes(Storage& storage, const Hierarchy& hierarchy, const MeshIndices& meshes, Scene& scene);

void readAnimations(Storage& storage, const Hierarchy& hierarchy, Scene& scene);

/// Turns EXT_mesh_gpu_instancing into child nodes that share the mesh.
void expandInstances(Storage& storage, const Hierarchy& hierarchy, Scene& scene);

/// glTF stores x, y, z, w, and a quantized or hand-typed rotation is not quite of unit length.
[[nodiscard]] glm::dquat rotationFrom(const glm::dvec4& stored);

}  // namespace raygauge::gltf
