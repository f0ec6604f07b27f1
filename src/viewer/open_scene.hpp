#pragma once

#include "viewer/viewer.hpp"

namespace raygauge::viewer {

/// A document, with what takes too long to work out for every frame.
struct OpenScene {
    explicit OpenScene(Document loaded);

    [[nodiscard]] const PreparedScene& prepared() const { return document.workload.scene; }
    [[nodiscard]] const Scene& scene() const { return prepared().scene(); }

    struct NamedCamera {
        std::string name;
        Viewpoint viewpoint;
    };

    Document document;
    Bounds bounds;
    double size = 1.0;  ///< Along the diagonal.
    double duration = 0.0;
    uint64_t triangles = 0;
    uint32_t lights = 0;
    Viewpoint start;
    std::vector<NamedCamera> cameras;
};

}  // namespace raygauge::viewer
