#pragma once

#include <array>
#include <functional>
#include <future>
#include <optional>
#include <span>
#include <vector>

#include "pack/box.hpp"
#include "pack/clusters.hpp"
#include "pack/rest_mesh.hpp"
#include "raygauge/pose.hpp"
#include "scene/sky_maps.hpp"
#include "shaders/layout.h"

namespace raygauge {

class SceneState;
struct SceneBvh;

inline constexpr uint32_t chunkTriangles = 512;  // at most

/// Nearby triangles of one material: the unit of culling.
struct Chunk {
    Range triangles;
    uint32_t material = 0;
    uint32_t triangleClass = 0;
    uint32_t node = 0;  // where merged triangles came from
    Box bounds;
};

struct PackedMesh {
    Range vertices;
    Range triangles;
    std::array<Range, shader::triangleClassCount> classes;
    Range chunks;
    Range instances;
    Box bounds;
    bool deforms = false;  // then it has one instance
    uint32_t rest = 0;     // and this of PackedGeometry::restMeshes
};

struct PackedInstance {
    uint32_t mesh = 0;
    uint32_t node = 0;  // meaningless for instance 0
};

struct Vertices {
    std::vector<shader::VertexPosition> positions;
    std::vector<shader::VertexAttributes> attributes;
};

/// Mesh 0, shown by instance 0, is everything that neither moves nor repeats much, merged in world space.
struct PackedGeometry {
    glm::dvec3 origin{0.0};  // the scene point that the GPU calls zero, so that floats keep their precision
    std::vector<uint32_t> indices;
    Vertices vertices;
    std::vector<shader::VertexExtras> extras;  // empty when nothing has a second UV set or vertex colours
    std::vector<Chunk> chunks;
    std::vector<PackedMesh> meshes;
    std::vector<PackedInstance> instances;  // sorted by mesh
    std::vector<RestMesh> restMeshes;
    std::vector<glm::vec4> restRows;  // their streams
};

/// In its mesh's space.
[[nodiscard]] inline TriangleCorners cornersOf(const PackedGeometry& geometry, size_t triangle) {
    const auto corner = [&](size_t i) {
        return geometry.vertices.positions[geometry.indices[3 * triangle + i]].position;
    };
    return {corner(0), corner(1), corner(2)};
}

[[nodiscard]] inline std::span<const Chunk> chunksAt(const PackedGeometry& geometry, Range chunks) {
    return std::span(geometry.chunks).subspan(chunks.first, chunks.count);
}

/// One material of one node. All the instances of its mesh show it.
struct PackedObject {
    uint32_t mesh = 0;
    uint32_t material = 0;
    Range chunks;
    Range triangles;
    Box bounds;
};

/// In the order of their triangles.
[[nodiscard]] std::vector<PackedObject> objectsOf(const PackedGeometry& geometry);

/// The chunks that make up these triangles, which must start and end with one.
[[nodiscard]] Range chunksIn(const PackedGeometry& geometry, Range triangles);

struct MipChain {
    uint32_t image = 0;  // of Scene::images
    bool srgb = false;
    std::optional<Image8> dilated;  // takes the image's place under a cut-out
    std::vector<Image8> smallerLevels;
    std::shared_ptr<const CompressedImage> compressed;  // if set, it holds all the levels
};

struct PackedTexture {
    uint32_t chain = 0;
    Sampler sampler;
};

inline constexpr float maxAnisotropy = 8.0F;

/// Only a fully linear sampler is, since drivers differ on what anisotropy does to the others.
[[nodiscard]] inline bool isAnisotropic(const Sampler& sampler) {
    return sampler.magnify == Filter::Linear && sampler.minify == Filter::Linear && sampler.mip == Filter::Linear;
}

struct PackedMaterials {
    std::vector<shader::Material> materials;
    std::vector<shader::TextureSlot> slots;  // shader::slotCount for each material
    std::vector<PackedTexture> textures;
    std::vector<MipChain> chains;
};

/// A scene in the form that shaders read, for either API.
struct PackedScene {
    Scene scene;
    PackedGeometry geometry;
    PackedMaterials materials;
    SkyMaps sky;
    float exposure = 0.0F;
    std::shared_future<LevelsOfDetail> levelsOfDetail;    // built when first asked for
    std::function<SceneBvh(const SceneState&)> buildBvh;  // from the state in its first pose
};

[[nodiscard]] PackedMaterials packMaterials(const Scene& scene);

/// Which of shader::triangleAlpha and shader::triangleDoubleSided hold for a material's triangles.
[[nodiscard]] uint32_t triangleClass(const Material& material);

/// Whether a material lets part of a shadow ray through: thin glass and BLEND do.
[[nodiscard]] bool dimsShadows(const Material& material);

/// A world transform of the scene, relative to the GPU's origin.
[[nodiscard]] inline glm::dmat4 recentred(glm::dmat4 worldFromLocal, const glm::dvec3& origin) {
    worldFromLocal[3] -= glm::dvec4(origin, 0.0);
    return worldFromLocal;
}

}  // namespace raygauge
