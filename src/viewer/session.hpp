#pragma once

#include <future>

#include "viewer/model.hpp"
#include "viewer/scale_governor.hpp"

namespace raygauge::viewer {

/// Carries out what a model asks for, apart from the window: it loads scenes, keeps the render thread at work on the
/// model's job, and saves screenshots.
class Session {
public:
    /// Starts to load the first scene. The launch must outlive the session.
    Session(const Launch& launch, std::function<void()> wake);

    [[nodiscard]] Model& model() { return model_; }

    /// Sets the size of the finished picture.
    void resize(const glm::uvec2& size);
    /// Takes in what the other threads have finished. Returns whether the model has a new picture.
    bool receive();
    /// Acts on what has changed in the model.
    void dispatch();

    /// That of the picture on the screen, which for a while after a scene is opened is still the last one's.
    [[nodiscard]] float shownExposure() const { return shownExposure_; }

private:
    /// Of the brightness of a picture.
    struct Reading {
        const OpenScene* scene = nullptr;
        bool plateau = false;
        std::optional<float> exposure;
    };

    void startLoading(const std::optional<std::filesystem::path>& file);
    void receiveScene();
    void keepBrightness();
    void record(FrameTiming frame);
    void recover(const Failure& failure);
    void describeActivity(const RenderReport& report);
    void saveScreenshot();
    void showError(std::string_view message);

    const Launch& launch_;
    std::future<std::shared_ptr<const OpenScene>> loading_;
    std::string loadingName_ = "the scene";
    Device device_;
    Model model_;
    ScaleGovernor governor_;
    Job requested_;
    Reading reading_;
    float shownExposure_ = 0.0F;
    RenderThread renderer_;
};

}  // namespace raygauge::viewer
