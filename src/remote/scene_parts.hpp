#pragma once

#include "wire/messages.hpp"

namespace raygauge::remote {

/// A part of a scene as bytes, cut into pieces that a runner can keep.
struct Part {
    std::string name;  ///< For the progress.
    std::string bytes;
    wire::Manifest manifest;
    std::vector<size_t> starts;  ///< Of the pieces.
};

/// The scenes that one runner has been told of. It keeps none of them alive.
class SceneParts {
public:
    [[nodiscard]] wire::SceneId idOf(const PreparedScene& scene);
    [[nodiscard]] std::vector<wire::SceneId> inUse() const;

    /// Throws wire::Malformed if there is no such part.
    [[nodiscard]] Part make(const wire::WantPart& want) const;

private:
    std::vector<std::weak_ptr<const PackedScene>> scenes_;  // by id
};

}  // namespace raygauge::remote
