#pragma once

#include <optional>
#include <span>
#include <vector>

#include "pack/scene_state.hpp"
#include "raygauge/settings.hpp"
#include "shaders/probe_layout.h"

namespace raygauge {

/// For each material, whether it is a mirror anywhere, or solid glass.
[[nodiscard]] std::vector<bool> reflectingMaterials(const Scene& scene, const Settings& settings);

/// The scene's mirrors and solid glass, and the probe that each shows. An object is one material of one node.
/// Where there are more objects than probes, those that are close at time 0 share.
class Reflectors {
public:
    /// What refraction needs to know of a solid, in its mesh's units.
    struct Solid {
        float thickness = 0.0F;
        float roundness = 0.0F;
    };

    Reflectors(const SceneState& state, const Settings& settings);

    [[nodiscard]] uint32_t probeCount() const { return static_cast<uint32_t>(groups_.size()); }
    [[nodiscard]] bool reflects(const Chunk& chunk) const { return materialReflects_[chunk.material]; }
    /// The chunk must reflect.
    [[nodiscard]] uint32_t probeOf(const Chunk& chunk, uint32_t instance) const;

    /// The probe's place and shape in the state's pose.
    [[nodiscard]] shader::Probe probe(const SceneState& state, uint32_t index) const;
    /// Around all the objects that show this probe.
    [[nodiscard]] Box bounds(const SceneState& state, uint32_t probe) const;

    /// probeOf for shaders: the number of parts; for each its first triangle, its count of them, and the word that
    /// holds instance 0's probe, were there one; and then the probes. A part's coarser levels count as another.
    [[nodiscard]] std::vector<uint32_t> table(const LevelsOfDetail* levels = nullptr) const;

private:
    // An object's triangles, which all the instances of their mesh share.
    struct Part {
        Range triangles;
        Box bounds;
        uint32_t firstObject = 0;
        uint32_t firstInstance = 0;
        std::optional<Solid> solid;
    };

    struct Object {
        uint32_t part = 0;
        uint32_t instance = 0;
        uint32_t probe = 0;
    };

    struct Group {
        uint32_t anchor = 0;            // the probe stands at this object's centre
        std::optional<glm::vec3> site;  // or here, in its mesh's space
        std::optional<uint32_t> largestSolid;
        std::vector<uint32_t> objects;
    };

    void findParts(const PackedScene& packed);
    void group(const SceneState& state, uint32_t maxGroups);
    [[nodiscard]] Box objectBounds(const SceneState& state, uint32_t object) const;

    std::vector<bool> materialReflects_;
    std::vector<Part> parts_;  // in the order of their triangles
    std::vector<Object> objects_;
    std::vector<Group> groups_;
};

}  // namespace raygauge
