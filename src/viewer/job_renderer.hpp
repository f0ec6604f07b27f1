#pragma once

#include <memory>

#include "viewer/loaded_scene.hpp"
#include "viewer/refinement.hpp"

namespace raygauge::viewer {

/// What to draw.
struct Job {
    std::shared_ptr<const LoadedScene> scene;
    RenderParams params;

    [[nodiscard]] InterleavedGrid grid() const {
        return {{params.settings.width, params.settings.height}, params.stride};
    }
    bool operator==(const Job&) const = default;
};

/// Draws jobs. It holds the scene's pose and a renderer for each side of the view, and keeps those that the next job
/// can use.
class JobRenderer {
public:
    explicit JobRenderer(Device device);

    /// `onBuild` hears of each renderer that has to be set up, which can take seconds.
    void prepare(const Job& job, const std::function<void(size_t side)>& onBuild);
    /// Redraws the cube maps until mirrors that see each other have converged, as `render` does for a still image.
    void settle();
    /// Draws a frame of one side of the view.
    FrameResult draw(size_t side, const FrameOptions& options, Image& film);

private:
    struct Side {
        Technique preset;
        Settings settings;
        std::unique_ptr<Renderer> renderer;
        bool settled = false;
    };

    /// Returns whether anything moved or changed.
    bool pose(const Job& job);

    Device device_;
    Technique softTechnique_;
    Job posed_;
    std::optional<Pose> pose_;
    View view_;
    std::vector<Side> sides_;
};

}  // namespace raygauge::viewer
