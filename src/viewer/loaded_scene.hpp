#pragma once

#include <future>

#include "viewer/viewer.hpp"

namespace raygauge::viewer {

/// A document, and the facts about its scene that are too slow to work out in every frame.
struct LoadedScene {
    explicit LoadedScene(Document loaded);

    [[nodiscard]] const PreparedScene& prepared() const { return document.workload.scene; }
    [[nodiscard]] const Scene& scene() const { return prepared().scene(); }

    struct NamedCamera {
        std::string name;
        Viewpoint viewpoint;
    };

    Document document;
    Bounds bounds;
    double size = 1.0;  ///< The length of the bounds' diagonal.
    double duration = 0.0;
    uint64_t triangles = 0;
    uint32_t lights = 0;
    Viewpoint start;
    std::vector<NamedCamera> cameras;
    std::shared_future<std::vector<NamedView>> automaticViews;  ///< Found when they are first asked for.
};

}  // namespace raygauge::viewer
