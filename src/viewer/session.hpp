#pragma once

#include <future>

#include "viewer/dynamic_resolution.hpp"
#include "viewer/model.hpp"

namespace raygauge::viewer {

/// The part of the viewer that needs no window. It carries out what the model asks for: it loads scenes, hands the
/// model's job to the render thread, and saves screenshots.
class Session {
public:
    /// Starts to load the first scene. The options must outlive the session.
    Session(const LaunchOptions& launch, std::function<void()> wake);

    [[nodiscard]] Model& model() { return model_; }

    /// Sets the size of the finished picture.
    void resize(const glm::uvec2& size);
    /// Takes in what the other threads have finished. Returns whether the model has a new picture.
    bool receive();
    /// Acts on what has changed in the model.
    void dispatch();

    /// The exposure for the picture on the screen. Just after a scene is opened, that picture is still the old scene's.
    [[nodiscard]] float shownExposure() const { return shownExposure_; }

private:
    /// How bright the last picture was, and under which kind of falloff.
    struct Brightness {
        const LoadedScene* scene = nullptr;
        bool plateau = false;
        std::optional<float> exposure;
    };

    void startLoading(const std::optional<std::filesystem::path>& file);
    void receiveScene();
    void keepBrightness();
    void record(FrameTiming frame);
    void recover(const Failure& failure);
    void describeActivity(const RenderReport& report);
    void saveViews();
    void saveScreenshot();

    const LaunchOptions& launch_;
    std::future<std::shared_ptr<const LoadedScene>> loading_;
    std::string loadingName_ = "the scene";
    Device device_;
    Model model_;
    DynamicResolution resolution_;
    Job requested_;
    Brightness brightness_;
    float shownExposure_ = 0.0F;
    std::filesystem::path viewsFile_;  // a new one for each scene, so that no earlier views are lost
    std::weak_ptr<const LoadedScene> viewsScene_;
    RenderThread renderer_;
};

}  // namespace raygauge::viewer
