#pragma once

#include <memory>
#include <vector>

#include "measure/arrival.hpp"
#include "timing/playback.hpp"

namespace raygauge {

/// A stretch of timed frames. Every trial sees the same ones.
struct Round {
    uint32_t firstStep = 1;  ///< Step 0 is the still image's moment.
    uint32_t frames = 1;
    double phase = 0.0;  ///< From 0 to 1. A round goes once round the orbit, between the places of the other rounds.
};

/// A trial's renderer, and the times gathered from it so far.
class TrialTimer {
public:
    TrialTimer(const Bench& bench, const Trial& trial);

    using Grade = std::function<std::optional<ImageError>(const Image&, const std::optional<HistoryPictures>&)>;

    /// The untimed frames: the still image if `grade` wants it, the count of rays, and the redrawing of all maps.
    /// Any history has settled by their end.
    void drawUntimedFrames(const Grade& grade, bool gradesHistory = false);
    /// The quick way to be ready for timing: draws the still image of the trial's shot, which may have changed, and
    /// forgets the times so far.
    [[nodiscard]] Image restart();
    void warmUp(std::optional<uint32_t> frames);
    void time(const Round& round);

    /// A guess at how long so many frames will take.
    [[nodiscard]] double estimateMs(uint32_t frames, uint32_t rounds) const;
    [[nodiscard]] const std::string& label() const { return trial_->label; }
    [[nodiscard]] bool timed() const { return !rounds_.empty(); }
    [[nodiscard]] Measurement result() const;

private:
    /// A software driver gains nothing from overlap, and filling and draining its queue would cost two frames a round.
    [[nodiscard]] bool oneAtATime() const { return bench_->device.software && frameEstimateMs_ > 100; }
    [[nodiscard]] Cue cueAt(double step, double turns = 0.0) const;
    std::vector<TimedFrame> playCues(std::vector<Cue> cues, bool overlapped);
    FrameResult drawFrame(double step, const FrameOptions& options);
    FrameResult stillFrame(const FrameOptions& options) { return drawFrame(0, options); }
    /// From a frame in which the scene has moved. A still one reuses its maps, and can cost a twentieth as much.
    void estimateFrame();
    /// After a redraw, probes that see each other are drawn again for each further bounce, one bounce a frame. Those
    /// frames must not be timed, however short the warm-up is.
    void settleProbes();
    [[nodiscard]] Timing timing(const std::function<double(const TimedFrame&)>& quantity) const;

    const Bench* bench_;
    const Trial* trial_;
    std::unique_ptr<Renderer> renderer_;
    Pose pose_;
    double frameEstimateMs_ = 0.0;
    Measurement untimed_;
    std::vector<std::vector<TimedFrame>> rounds_;
    std::vector<ThermalState> thermal_;
};

}  // namespace raygauge
