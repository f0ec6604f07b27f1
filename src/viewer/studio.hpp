#pragma once

#include <memory>

#include "viewer/open_scene.hpp"
#include "viewer/refinement.hpp"

namespace raygauge::viewer {

/// What to draw.
struct Job {
    std::shared_ptr<const OpenScene> scene;
    Choices choices;

    [[nodiscard]] Lattice lattice() const {
        return {{choices.settings.width, choices.settings.height}, choices.stride};
    }
    bool operator==(const Job&) const = default;
};

/// The renderers and the pose for a job. What the next job can use is kept.
class Studio {
public:
    explicit Studio(Device device) : device_(std::move(device)) {}

    /// `onBuild` hears of each renderer that has to be set up, which can take seconds.
    void prepare(const Job& job, const std::function<void(Technique)>& onBuild);
    /// Lets mirrors that see each other through cube maps come to rest, as for any still image.
    void settle();
    /// Draws a frame of one side of the view.
    FrameResult draw(size_t side, const FrameOptions& options, Image& film);

private:
    struct Side {
        Technique technique;
        Settings settings;
        std::unique_ptr<Renderer> renderer;
        bool settled = false;
    };

    /// Returns whether anything moved or changed.
    bool pose(const Job& job);

    Device device_;
    Job posed_;
    std::optional<Pose> pose_;
    View view_;
    std::vector<Side> sides_;
};

}  // namespace raygauge::viewer
