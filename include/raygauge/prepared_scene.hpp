#pragma once

#include <memory>

#include "raygauge/scene.hpp"

namespace raygauge {

struct PackedScene;

/// A scene, validated and laid out for the GPU once, for any number of renderers. Copies share it.
class PreparedScene {
public:
    /// Throws InputError for an invalid scene. An AutomaticSky is settled here, which may add a sun.
    explicit PreparedScene(Scene scene);
    /// For a runner, which is sent its scenes packed; not part of the public API.
    [[nodiscard]] static PreparedScene adopt(std::shared_ptr<const PackedScene> packed);

    /// Build poses from this.
    [[nodiscard]] const Scene& scene() const;
    /// The exposure that suits the scene's lighting, for toneMap. It depends on no camera.
    [[nodiscard]] float exposure() const;
    /// For the renderers; not part of the public API.
    [[nodiscard]] const std::shared_ptr<const PackedScene>& packed() const { return packed_; }

private:
    struct Adopted {};
    PreparedScene(Adopted /*tag*/, std::shared_ptr<const PackedScene> packed) : packed_(std::move(packed)) {}

    std::shared_ptr<const PackedScene> packed_;
};

}  // namespace raygauge
