#pragma once

#include "remote/connection.hpp"

namespace raygauge::remote {

/// Stands for a renderer of a runner. Of a pose it sends the time and the lights, so not what Pose::place has moved.
class RemoteRenderer final : public Renderer {
public:
    RemoteRenderer(std::shared_ptr<Connection> connection, Technique technique, const PreparedScene& scene,
                   const Settings& settings);
    ~RemoteRenderer() override;

    void submit(const Pose& pose, const View& view, const FrameOptions& options) override;
    FrameResult finish() override;
    [[nodiscard]] Image image() override;
    [[nodiscard]] RendererInfo info() const override;
    [[nodiscard]] Image render(const Pose& pose, const View& view) override;

    [[nodiscard]] std::vector<TimedFrame> play(const Pose& pose, const Playback& playback);
    [[nodiscard]] SustainedLoad sustain(const Pose& pose, const Shot& shot, double seconds, size_t sensors);

private:
    [[nodiscard]] wire::Posed posed(const Pose& pose);
    [[nodiscard]] Image checked(Image image) const;

    std::shared_ptr<Connection> connection_;
    wire::RendererId id_;
    PreparedScene scene_;  // the runner may yet ask for a part of it
    glm::uvec2 size_;
    std::optional<uint64_t> sentLighting_;
};

}  // namespace raygauge::remote
