#include "measure/trial_timer.hpp"

#include <algorithm>
#include <utility>

#include "measure/reference.hpp"
#include "measure/warm_up.hpp"

namespace raygauge {

TrialTimer::TrialTimer(const Bench& bench, const Trial& trial)
    : bench_(&bench),
      trial_(&trial),
      renderer_(bench.createRenderer(trial.technique, trial.workload.scene, trial.workload.settings)),
      pose_(trial.workload.scene.scene(), trial.workload.shot.time) {
    if (trial.lighting) trial.lighting->applyTo(pose_);
}

Cue TrialTimer::cueAt(double step, double turns) const {
    return {trial_->workload.shot.time + step * secondsPerStep, turns};
}

std::vector<TimedFrame> TrialTimer::playCues(std::vector<Cue> cues, bool overlapped) {
    const Playback playback{trial_->workload.shot, std::move(cues), overlapped};
    return bench_->station ? bench_->station->play(*renderer_, pose_, playback)
                           : play(*bench_, *renderer_, pose_, playback);
}

FrameResult TrialTimer::drawFrame(double step, const FrameOptions& options) {
    pose_.setTime(cueAt(step).time);
    renderer_->submit(pose_, trial_->workload.shot.viewIn(pose_), options);
    return renderer_->finish();
}

void TrialTimer::drawUntimedFrames(const Grade& grade, bool gradesHistory) {
    // Either way the first frame takes the cost of a driver that compiles on first use.
    if (grade) {
        std::optional<HistoryPictures> history;
        const Image picture =
            gradedPicture(*renderer_, trial_->workload.shot, pose_, gradesHistory ? &history : nullptr);
        untimed_.error = grade(picture, history);
    } else {
        for (uint32_t frames = renderer_->info().hasHistory ? arrivalFrames : 1; frames > 0; --frames) stillFrame({});
    }
    untimed_.renderer = renderer_->info();  // before counting, which may allocate what a timed frame does not need

    untimed_.rays = stillFrame({.countRays = true}).rays;
    if (untimed_.renderer.shadowMaps || untimed_.renderer.cubeMaps > 0) {
        untimed_.refreshMs = warmMedian(*bench_, [&] { return stillFrame({.redrawMaps = true}).mapsMs; });
        settleProbes();
    }
    estimateFrame();
}

Image TrialTimer::restart() {
    Image image = gradedPicture(*renderer_, trial_->workload.shot, pose_);
    untimed_.renderer = renderer_->info();
    estimateFrame();
    rounds_.clear();
    thermal_.clear();
    return image;
}

void TrialTimer::estimateFrame() {
    // Between two steps, so that whichever is drawn next also finds the scene moved.
    const FrameResult frame = drawFrame(0.5, {});
    frameEstimateMs_ = std::max(frame.gpuMs, frame.cpuMs);
}

void TrialTimer::settleProbes() {
    const Settings& settings = trial_->workload.settings;
    if (untimed_.renderer.cubeMaps == 0 || settings.updates == Updates::All) return;
    for (uint32_t bounce = 1; bounce < settings.bounces && !bench_->interrupted(); ++bounce) {
        if (stillFrame({}).mapsMs == 0) return;
    }
}

void TrialTimer::warmUp(std::optional<uint32_t> frames) {
    const auto inOneSecond = static_cast<uint32_t>(std::min(20.0, 1000 / frameEstimateMs_));
    // Backwards to step 0, so that the first timed frame finds everything moved by one step.
    std::vector<Cue> cues;
    for (uint32_t step = frames.value_or(oneAtATime() ? 0 : inOneSecond); step > 0; --step)
        cues.push_back(cueAt(step - 1));
    if (!cues.empty() && !bench_->interrupted()) playCues(std::move(cues), false);
}

void TrialTimer::time(const Round& round) {
    if (bench_->coolDown && bench_->coolDown()) raiseClocks(*bench_, [&] { warmUp(1); });

    // An untimed frame at each end keeps the queue full for all the timed ones.
    const double padding = oneAtATime() ? 0 : 1;
    std::vector<Cue> cues;
    for (uint32_t index = 0; index < round.frames + 2 * padding; ++index) {
        const double frame = index - padding;
        cues.push_back(cueAt(round.firstStep + frame, (frame + round.phase) / round.frames));
    }
    rounds_.push_back(playCues(std::move(cues), !oneAtATime()));
    if (bench_->readThermal) thermal_.push_back(bench_->readThermal());
}

double TrialTimer::estimateMs(uint32_t frames, uint32_t rounds) const {
    return frameEstimateMs_ * (frames + (oneAtATime() ? 0 : 2 * rounds));
}

Timing TrialTimer::timing(const std::function<double(const TimedFrame&)>& quantity) const {
    std::vector<std::vector<double>> values;
    for (const std::vector<TimedFrame>& round : rounds_) {
        std::ranges::transform(round, std::back_inserter(values.emplace_back()), quantity);
    }
    return summarize(values);
}

Measurement TrialTimer::result() const {
    Measurement result = untimed_;
    result.label = label();
    result.thermal = thermal_;
    result.settings = settingsInEffect(trial_->technique, trial_->workload.settings, result.renderer);
    result.framesInFlight = oneAtATime() ? 1 : Renderer::framesInFlight;
    result.gpuMs = timing([](const TimedFrame& sample) { return sample.frame.gpuMs; });
    result.cpuMs = timing([](const TimedFrame& sample) { return sample.frame.cpuMs; });
    result.frameMs = timing([](const TimedFrame& sample) { return sample.intervalMs; });
    const auto medianBytes = [&](uint64_t AttachmentTraffic::* bytes) {
        return static_cast<uint64_t>(
            timing([&](const TimedFrame& sample) { return sample.frame.traffic.*bytes; }).median);
    };
    result.traffic = {medianBytes(&AttachmentTraffic::loadedBytes), medianBytes(&AttachmentTraffic::storedBytes)};

    const auto addPass = [&](const std::string& name) {
        if (std::ranges::count(result.passes, name, &PassTiming::name) > 0) return;
        result.passes.push_back({name, timing([&](const TimedFrame& sample) {
                                     const auto pass = std::ranges::find(sample.frame.passes, name, &PassTime::name);
                                     return pass != sample.frame.passes.end() ? pass->gpuMs : 0.0;
                                 })});
    };
    for (const std::vector<TimedFrame>& round : rounds_) {
        for (const TimedFrame& sample : round) {
            for (const PassTime& pass : sample.frame.passes) addPass(pass.name);
        }
    }
    return result;
}

}  // namespace raygauge
