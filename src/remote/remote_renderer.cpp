#include "remote/remote_renderer.hpp"

#include <utility>

namespace raygauge::remote {

RemoteRenderer::RemoteRenderer(std::shared_ptr<Connection> connection, Technique technique, const PreparedScene& scene,
                               const Settings& settings)
    : connection_(std::move(connection)),
      id_(connection_->nextRenderer()),
      scene_(scene),
      size_(settings.width, settings.height) {
    SceneParts& scenes = connection_->scenes();
    connection_->call(wire::CreateRenderer{id_, scenes.idOf(scene), scenes.inUse(), technique, settings});
}

RemoteRenderer::~RemoteRenderer() {
    try {
        connection_->call(wire::DestroyRenderer{id_});
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it has gone with its runner
    }
}

wire::Posed RemoteRenderer::posed(const Pose& pose) {
    wire::Posed posed{id_, pose.time()};
    if (std::exchange(sentLighting_, pose.lightingRevision()) != pose.lightingRevision())
        posed.lighting = {{pose.lights().begin(), pose.lights().end()}, pose.falloff()};
    return posed;
}

Image RemoteRenderer::checked(Image image) const {
    connection_->expect(glm::uvec2(image.width, image.height) == size_, "a picture has the wrong size");
    return image;
}

void RemoteRenderer::submit(const Pose& pose, const View& view, const FrameOptions& options) {
    connection_->call(wire::Submit{posed(pose), view, options});
}

FrameResult RemoteRenderer::finish() {
    return connection_->call(wire::Finish{id_});
}

Image RemoteRenderer::image() {
    return checked(connection_->call(wire::ReadImage{id_}));
}

RendererInfo RemoteRenderer::info() const {
    return connection_->call(wire::Describe{id_});
}

Image RemoteRenderer::render(const Pose& pose, const View& view) {
    return checked(connection_->call(wire::Render{posed(pose), view}));
}

std::vector<TimedFrame> RemoteRenderer::play(const Pose& pose, const Playback& playback) {
    std::vector<TimedFrame> frames = connection_->call(wire::Play{posed(pose), playback});
    connection_->expect(frames.size() <= playback.cues.size(), "a round has too many frames");
    return frames;
}

SustainedLoad RemoteRenderer::sustain(const Pose& pose, const Shot& shot, double seconds, size_t sensors) {
    SustainedLoad load = connection_->call(wire::Sustain{posed(pose), shot, seconds});
    connection_->expect(load.readings.size() == sensors, "a loop's readings do not match the sensors");
    return load;
}

}  // namespace raygauge::remote
