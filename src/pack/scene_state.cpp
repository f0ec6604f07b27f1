#include "pack/scene_state.hpp"

#include <glm/matrix.hpp>

#include "raygauge/error.hpp"
#include "scene/deform.hpp"
#include "scene/linear_maps.hpp"

namespace raygauge {
namespace {

std::vector<double> shapeOf(const Pose& pose, uint32_t node) {
    std::vector<double> shape(pose.weights(node).begin(), pose.weights(node).end());
    if (const auto skin = pose.scene().nodes[node].skin) {
        for (const uint32_t joint : pose.scene().skins[*skin].joints) {
            for (int i = 0; i < 16; ++i) shape.push_back(pose.worldFromNode(joint)[i / 4][i % 4]);
        }
    }
    return shape;
}

}  // namespace

SceneState::SceneState(const std::shared_ptr<const PackedScene>& packed, const Settings& settings)
    : SceneState(packed, settings, Pose(packed->scene)) {}

SceneState::SceneState(const std::shared_ptr<const PackedScene>& packed, const Settings& settings, const Pose& start)
    : packed_(packed), bounds_(placeAll(start)), lights_(start, geometry().origin, bounds_.diagonal(), settings) {}

Box SceneState::placeAll(const Pose& pose) {
    instances_.resize(geometry().instances.size());
    instanceBounds_.resize(instances_.size());
    moves_.resize(instances_.size());
    place(0, glm::dmat4(1.0), geometry().meshes[0].bounds);
    stillBounds_ = instanceBounds_[0];
    Box all = stillBounds_;
    for (uint32_t i = 1; i < instances_.size(); ++i) {
        const uint32_t node = geometry().instances[i].node;
        const PackedMesh& mesh = geometry().meshes[geometry().instances[i].mesh];
        const glm::dmat4 worldFromObject = recentred(worldFromMesh(pose, node), geometry().origin);
        place(i, worldFromObject, mesh.bounds);
        all.grow(instanceBounds_[i]);
        moves_[i] = mesh.deforms || pose.moves(node);
        if (moves_[i]) {
            dynamic_.push_back({i, mesh.bounds, worldFromObject, shapeOf(pose, node)});
        } else {
            stillBounds_.grow(instanceBounds_[i]);
        }
    }
    return all;
}

void SceneState::place(uint32_t instance, const glm::dmat4& worldFromObject, const Box& localBounds) {
    const glm::dmat4 matrix = invertible(worldFromObject);
    const glm::mat4 rows(glm::transpose(matrix));
    const glm::mat4 inverseRows(glm::transpose(glm::inverse(matrix)));
    instances_[instance] = {.worldFromObject = {rows[0], rows[1], rows[2]},
                            .objectFromWorld = {inverseRows[0], inverseRows[1], inverseRows[2]},
                            .mesh = geometry().instances[instance].mesh,
                            .mirrored = glm::determinant(matrix) < 0.0 ? 1U : 0U};
    instanceBounds_[instance] = localBounds.transformed(glm::mat4(matrix));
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

// Returns whether the instance changed.
bool SceneState::follow(const Pose& pose, DynamicInstance& dynamic) {
    const auto [mesh, node] = geometry().instances[dynamic.instance];
    bool reshaped = false;
    if (geometry().meshes[mesh].deforms) {
        std::vector<double> shape = shapeOf(pose, node);
        reshaped = shape != dynamic.shape;
        dynamic.shape = std::move(shape);
    }
    const glm::dmat4 worldFromObject = recentred(worldFromMesh(pose, node), geometry().origin);
    if (!reshaped && worldFromObject == dynamic.worldFromObject) return false;

    if (reshaped) {
        changes_.deformed.push_back({mesh, packDeformed(pose, node)});
        dynamic.localBounds = {};
        for (const auto& vertex : changes_.deformed.back().vertices.positions)
            dynamic.localBounds.grow(vertex.position);
    }
    dynamic.worldFromObject = worldFromObject;
    Box swept = instanceBounds_[dynamic.instance];
    place(dynamic.instance, worldFromObject, dynamic.localBounds);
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
