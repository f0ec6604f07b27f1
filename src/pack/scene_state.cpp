#include "pack/scene_state.hpp"

#include <algorithm>
#include <glm/matrix.hpp>
#include <utility>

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
    place(0, glm::dmat4(1.0), glm::dvec3(0.0));  // the merged mesh is packed around the origin
    stillBounds_ = instanceBounds_[0] = placedBounds(0);
    Box all = stillBounds_;
    for (uint32_t i = 1; i < instances_.size(); ++i) {
        const auto [meshIndex, node] = geometry().instances[i];
        const PackedMesh& mesh = geometry().meshes[meshIndex];
        Shape shape = mesh.deforms ? shapeOf(pose, node) : Shape{};
        if (mesh.deforms) meshBounds_[meshIndex] = geometry().restMeshes[mesh.rest].boundsIn(shape);
        const glm::dmat4 worldFromObject = worldFromMesh(pose, node);
        place(i, worldFromObject, geometry().origin);
        instanceBounds_[i] = placedBounds(i);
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

// It leaves the instance's bounds as they were.
void SceneState::place(uint32_t instance, const glm::dmat4& worldFromObject, const glm::dvec3& origin) {
    const glm::dmat3 given(worldFromObject);
    const glm::dmat3 linear = isPlainlyInvertible(given) ? given : glm::dmat3(invertible(worldFromObject));
    const glm::dvec3 shift = glm::dvec3(worldFromObject[3]) - origin;
    const glm::dmat3 cofactors = cofactorsOf(linear);
    const double determinant = glm::dot(linear[0], cofactors[0]);
    shader::Instance& placed = instances_[instance];
    const auto setRow = [&](int row) {
        const glm::dvec3 inverseRow = cofactors[row] * (1.0 / determinant);
        placed.worldFromObject[row] = {linear[0][row], linear[1][row], linear[2][row], shift[row]};
        placed.objectFromWorld[row] = {inverseRow, -glm::dot(inverseRow, shift)};
    };
    setRow(0);
    setRow(1);
    setRow(2);
    placed.mesh = geometry().instances[instance].mesh;
    if ((placed.mirrored != 0) != (determinant < 0.0)) ++mirrorings_;
    placed.mirrored = determinant < 0.0 ? 1U : 0U;
}

Box SceneState::placedBounds(uint32_t instance) const {
    return meshBounds_[instances_[instance].mesh].transformed(worldFromObject(instance));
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
    const auto moveTo = [&](const glm::dmat4& worldFromObject) {
        if (worldFromObject == dynamic.worldFromObject) return false;
        dynamic.worldFromObject = worldFromObject;
        place(dynamic.instance, worldFromObject, geometry().origin);
        return true;
    };
    const auto [mesh, node] = geometry().instances[dynamic.instance];
    if (!geometry().meshes[mesh].deforms) return moveTo(pose.worldFromNode(node));
    const bool reshaped = reshape(pose, dynamic);
    return moveTo(worldFromMesh(pose, node)) || reshaped;
}

// Flattened, as passing each small vector through memory takes longer than the arithmetic.
[[gnu::flatten]] void SceneState::followBounds(std::span<const uint32_t> changed) {
    changes_.disturbed.resize(changed.size());
    for (size_t i = 0; i < changed.size(); ++i) {
        const Box now = placedBounds(changed[i]);
        changes_.disturbed[i] = std::exchange(instanceBounds_[changed[i]], now);
        changes_.disturbed[i].grow(now);
    }
    Box all = stillBounds_;
    for (const DynamicInstance& dynamic : dynamic_) all.grow(instanceBounds_[dynamic.instance]);
    bounds_ = all;
}

void SceneState::update(const Pose& pose) {
    if (&pose.scene() != &packed_->scene) throw InputError("the pose must be built from PreparedScene::scene()");
    changes_ = {.disturbed = std::move(changes_.disturbed), .lights = lights_.update(pose)};  // keeps its memory
    std::vector<uint32_t> changed;
    changed.reserve(dynamic_.size());
    for (DynamicInstance& dynamic : dynamic_) {
        if (follow(pose, dynamic)) changed.push_back(dynamic.instance);
    }
    if (!changed.empty()) changes_.instances = {changed.front(), changed.back() + 1 - changed.front()};
    followBounds(changed);
}

}  // namespace raygauge
