#include "scene/builtin/adopt.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>

#include "raygauge/error.hpp"
#include "raygauge/view.hpp"
#include "scene/assemble.hpp"
#include "scene/deform.hpp"
#include "scene/shapes.hpp"
#include "scene/texture_slots.hpp"

namespace raygauge {
namespace {

void adoptMaterials(Scene& scene, const Scene& model) {
    for (Material material : model.materials) {
        for (const TextureSlot& slot : textureSlots) {
            std::optional<Texture>& texture = material.*slot.member;
            if (texture) texture->image += static_cast<uint32_t>(scene.images.size());
        }
        scene.materials.push_back(std::move(material));
    }
    scene.compressedImages.resize(scene.images.size());
    std::ranges::copy(model.compressedImages, std::back_inserter(scene.compressedImages));
    scene.images.insert(scene.images.end(), model.images.begin(), model.images.end());
}

glm::dmat4 unitSphereFromWorld(const Pose& pose) {
    const Bounds bounds = worldBounds(pose);
    const double radius = glm::distance(bounds.min, bounds.max) / 2;
    if (!std::isnormal(radius)) throw InputError("the model \"" + pose.scene().name + "\" has no size");
    return glm::translate(glm::scale(glm::dmat4(1.0), glm::dvec3(1 / radius)), -(bounds.min + bounds.max) / 2.0);
}

}  // namespace

uint32_t adoptAsMesh(Scene& scene, const Scene& model) {
    validate(model);
    const Pose pose(model);
    const glm::dmat4 fit = unitSphereFromWorld(pose);
    Mesh mesh{.name = model.name};
    for (uint32_t node = 0; node < model.nodes.size(); ++node) {
        const std::optional<uint32_t>& shown = model.nodes[node].mesh;
        if (!shown) continue;
        for (const Primitive& source : model.meshes[*shown].primitives) {
            DeformedVertices vertices = deform(pose, node, source);
            Primitive frozen{.indices = source.indices,
                             .positions = std::move(vertices.positions),
                             .normals = std::move(vertices.normals),
                             .tangents = std::move(vertices.tangents),
                             .uvs = source.uvs,
                             .colors = source.colors,
                             .material = source.material + static_cast<uint32_t>(scene.materials.size())};
            mesh.primitives.push_back(shapes::transformed(std::move(frozen), fit * worldFromMesh(pose, node)));
        }
    }
    adoptMaterials(scene, model);
    return add(scene.meshes, std::move(mesh));
}

}  // namespace raygauge
