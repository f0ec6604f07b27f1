#pragma once

#include <memory>
#include <span>
#include <vector>

#include "pack/light_set.hpp"
#include "pack/packed_scene.hpp"

namespace raygauge {

/// A packed scene in one pose. It follows poses from frame to frame and tells a renderer what to upload and redraw.
class SceneState {
public:
    struct Changes {
        Range instances;                 // covers those that moved or deformed
        std::vector<uint32_t> deformed;  // meshes
        DeformLists deformations;        // which write their vertices
        std::vector<Box> disturbed;      // where geometry was, and now is
        LightSet::Changes lights;
    };

    /// Starts in the pose at time 0, which is the one that the packed vertices are in.
    SceneState(const std::shared_ptr<const PackedScene>& packed, const Settings& settings);

    /// Throws InputError for a pose of another scene.
    void update(const Pose& pose);

    [[nodiscard]] const PackedScene& packed() const { return *packed_; }
    [[nodiscard]] const PackedGeometry& geometry() const { return packed_->geometry; }
    /// Null, unless the settings ask for them.
    [[nodiscard]] const LevelsOfDetail* levelsOfDetail() const { return levelsOfDetail_; }
    /// The geometry's, and those of any levels of detail.
    [[nodiscard]] std::span<const uint32_t> indices() const {
        return levelsOfDetail_ != nullptr ? levelsOfDetail_->indices : geometry().indices;
    }
    [[nodiscard]] const Changes& changes() const { return changes_; }
    [[nodiscard]] std::span<const shader::Instance> instances() const { return instances_; }
    [[nodiscard]] std::span<const Box> instanceBounds() const { return instanceBounds_; }
    /// In the mesh's own space. It follows a mesh that deforms.
    [[nodiscard]] const Box& meshBounds(uint32_t mesh) const { return meshBounds_[mesh]; }
    [[nodiscard]] glm::mat4 worldFromObject(uint32_t instance) const;
    /// Where a part of the instance's mesh is now, given its box among the packed vertices.
    [[nodiscard]] Box boundsOf(const Box& part, uint32_t instance) const;
    [[nodiscard]] const Box& bounds() const { return bounds_; }
    [[nodiscard]] const LightSet& lights() const { return lights_; }
    /// Whether the instance can ever move or deform.
    [[nodiscard]] bool moves(uint32_t instance) const { return moves_[instance]; }
    /// How often an instance has turned into its mirror image, which swaps the side of it that is drawn.
    [[nodiscard]] uint64_t mirrorings() const { return mirrorings_; }
    /// Whether any geometry can move or deform.
    [[nodiscard]] bool dynamic() const { return !dynamic_.empty(); }
    /// Whether any vertices can change.
    [[nodiscard]] bool deforms() const { return !geometry().restMeshes.empty(); }

private:
    struct DynamicInstance {
        uint32_t instance = 0;
        glm::dmat4 worldFromObject{1.0};  // as the pose gives it
        Shape shape;
    };

    SceneState(const std::shared_ptr<const PackedScene>& packed, const Settings& settings, const Pose& start);

    Box placeAll(const Pose& pose);
    void place(uint32_t instance, const glm::dmat4& worldFromObject, const glm::dvec3& origin);
    [[nodiscard]] Box placedBounds(uint32_t instance) const;
    bool reshape(const Pose& pose, DynamicInstance& dynamic);
    bool follow(const Pose& pose, DynamicInstance& dynamic);
    void followBounds(std::span<const uint32_t> changed);

    std::shared_ptr<const PackedScene> packed_;
    const LevelsOfDetail* levelsOfDetail_;
    uint64_t mirrorings_ = 0;
    std::vector<shader::Instance> instances_;
    std::vector<Box> meshBounds_;
    std::vector<Box> instanceBounds_;
    std::vector<bool> moves_;
    std::vector<DynamicInstance> dynamic_;
    Box stillBounds_;
    Box bounds_;
    LightSet lights_;
    Changes changes_;
};

}  // namespace raygauge
