#include "pack/scene_state.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "raygauge/error.hpp"
#include "scene/deform.hpp"
#include "scene/linear_maps.hpp"

namespace raygauge {

SceneState::SceneState(const std::shared_ptr<const PackedScene>& packed, const Settings& settings)
    : SceneState(packed, settings, Pose(packed->scene)) {}

SceneState::SceneState(const std::shared_ptr<const PackedScene>& packed, const Settings& settings, const Pose& start)
    : packed_(packed),
      levelsOfDetail_(settings.lodError > 0.0F ? &packed->levelsOfDetail.get() : nullptr),
      bounds_(placeAll(start)),
      lights_(start, geometry().origin, bounds_.diagonal(), settings) {}

Box SceneState::placeAll(const Pose& pose) {
    instances_.resize(geometry().instances.size());
    instanceBounds_.resize(instances_.size());
    moves_.resize(instances_.size());
    std::ranges::transform(geometry().meshes, std::back_inserter(meshBounds_), &PackedMesh::bounds);
    place(0, glm::dmat4(1.0));
    stillBounds_ = instanceBounds_[0];
    Box all = stillBounds_;
    for (uint32_t i = 1; i < instances_.size(); ++i) {
        const auto [meshIndex, node] = geometry().instances[i];
        const PackedMesh& mesh = geometry().meshes[meshIndex];
        Shape shape = mesh.deforms ? shapeOf(pose, node) : Shape{};
        if (mesh.deforms) meshBounds_[meshIndex] = geometry().restMeshes[mesh.rest].boundsIn(shape);
        const glm::dmat4 worldFromObject = recentred(worldFromMesh(pose, node), geometry().origin);
        place(i, worldFromObject);
        all.grow(instanceBounds_[i]);
        moves_[i] = mesh.deforms || pose.moves(node);
        if (moves_[i]) {
            dynamic_.push_back({i, worldFromObject, std::move(shape)});
        } else {
            stillBounds_.grow(instanceBounds_[i]);
        }
    }
    return all;
}

void SceneState::place(uint32_t instance, const glm::dmat4& worldFromObject) {
    const glm::dmat4 matrix = invertible(worldFromObject);
    const glm::dmat3 cofactors = cofactorsOf(glm::dmat3(matrix));
    const double determinant = glm::dot(glm::dvec3(matrix[0]), cofactors[0]);
    shader::Instance& placed = instances_[instance];
    for (int row = 0; row < 3; ++row) {
        const glm::dvec3 inverseRow = cofactors[row] * (1.0 / determinant);
        placed.worldFromObject[row] = {matrix[0][row], matrix[1][row], matrix[2][row], matrix[3][row]};
        placed.objectFromWorld[row] = {inverseRow, -glm::dot(inverseRow, glm::dvec3(matrix[3]))};
    }
    placed.mesh = geometry().instances[instance].mesh;
    if ((placed.mirrored != 0) != (determinant < 0.0)) ++mirrorings_;
    placed.mirrored = determinant < 0.0 ? 1U : 0U;
    instanceBounds_[instance] = meshBounds_[placed.mesh].transformed(glm::mat4(matrix));
}

glm::mat4 SceneState::worldFromObject(uint32_t instance) const {
    const auto& rows = instances_[instance].worldFromObject;
    return glm::transpose(glm::mat4(rows[0], rows[1], rows[2], {0.0F, 0.0F, 0.0F, 1.0F}));
}

Box SceneState::boundsOf(const Box& part, uint32_t instance) const {
    if (instance == 0) return part;
    if (geometry().meshes[instances_[instance].mesh].deforms) return instanceBounds_[instance];
    return part.transformed(worldFromObject(instance));
}

// Returns whether the instance's vertices changed.
bool SceneState::reshape(const Pose& pose, DynamicInstance& dynamic) {
    const auto [index, node] = geometry().instances[dynamic.instance];
    const PackedMesh& mesh = geometry().meshes[index];
    if (!mesh.deforms) return false;
    Shape shape = shapeOf(pose, node);
    if (shape == dynamic.shape) return false;

    const RestMesh& rest = geometry().restMeshes[mesh.rest];
    rest.list(shape, mesh.vertices.first, changes_.deformations);
    changes_.deformed.push_back(index);
    meshBounds_[index] = rest.boundsIn(shape);
    dynamic.shape = std::move(shape);
    return true;
}

// Returns whether the instance changed.
bool SceneState::follow(const Pose& pose, DynamicInstance& dynamic) {
    const uint32_t node = geometry().instances[dynamic.instance].node;
    const glm::dmat4 worldFromObject = recentred(worldFromMesh(pose, node), geometry().origin);
    if (!reshape(pose, dynamic) && worldFromObject == dynamic.worldFromObject) return false;

    dynamic.worldFromObject = worldFromObject;
    Box swept = instanceBounds_[dynamic.instance];
    place(dynamic.instance, worldFromObject);
    swept.grow(instanceBounds_[dynamic.instance]);
    changes_.disturbed.push_back(swept);
    return true;
}

void SceneState::update(const Pose& pose) {
    if (&pose.scene() != &packed_->scene) throw InputError("the pose must be built from PreparedScene::scene()");
    changes_ = {.lights = lights_.update(pose)};
    bounds_ = stillBounds_;
    for (DynamicInstance& dynamic : dynamic_) {
        if (follow(pose, dynamic)) {
            if (changes_.instances.count == 0) changes_.instances.first = dynamic.instance;
            changes_.instances.count = dynamic.instance + 1 - changes_.instances.first;
        }
        bounds_.grow(instanceBounds_[dynamic.instance]);
    }
}

}  // namespace raygauge
