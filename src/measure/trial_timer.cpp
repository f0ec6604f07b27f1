#include "measure/trial_timer.hpp"

#include <algorithm>
#include <deque>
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

double TrialTimer::submit(double step, double turns, const FrameOptions& options) {
    const Shot& shot = trial_->workload.shot;
    const double start = bench_->clockMs();
    pose_.setTime(shot.time + step * secondsPerStep);
    const View view = shot.viewIn(pose_, turns);
    const double posingMs = bench_->clockMs() - start;
    renderer_->submit(pose_, view, options);
    return posingMs;
}

FrameResult TrialTimer::stillFrame(const FrameOptions& options) {
    submit(0, 0.0, options);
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
    return image;
}

void TrialTimer::estimateFrame() {
    submit(0.5, 0.0);  // between two steps, so that whichever is drawn next also finds the scene moved
    const FrameResult frame = renderer_->finish();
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
    for (uint32_t step = frames.value_or(oneAtATime() ? 0 : inOneSecond); step > 0 && !bench_->interrupted(); --step) {
        submit(step - 1, 0.0);
        renderer_->finish();
    }
}

void TrialTimer::time(const Round& round) {
    // An untimed frame at each end keeps the queue full for all the timed ones.
    const uint32_t padding = oneAtATime() ? 0 : 1;
    const uint32_t inFlight = oneAtATime() ? 1 : Renderer::framesInFlight;
    uint32_t total = round.frames + 2 * padding;

    std::vector<Sample> samples;
    std::deque<double> posingMs;
    double lastFinish = bench_->clockMs();
    for (uint32_t submitted = 0, finished = 0; finished < total; ++finished) {
        for (; submitted < total && submitted - finished < inFlight; ++submitted) {
            const double turns = (static_cast<double>(submitted) - padding + round.phase) / round.frames;
            posingMs.push_back(submit(round.firstStep + submitted - padding, turns));
        }
        Sample sample{renderer_->finish()};
        const double now = bench_->clockMs();
        sample.intervalMs = now - std::exchange(lastFinish, now);
        sample.frame.cpuMs += posingMs.front();
        posingMs.pop_front();
        if (finished >= padding && finished < total - padding) samples.push_back(std::move(sample));
        if (!samples.empty() && bench_->interrupted()) total = submitted;
    }
    rounds_.push_back(std::move(samples));
}

double TrialTimer::estimateMs(uint32_t frames, uint32_t rounds) const {
    return frameEstimateMs_ * (frames + (oneAtATime() ? 0 : 2 * rounds));
}

Timing TrialTimer::timing(const std::function<double(const Sample&)>& quantity) const {
    std::vector<std::vector<double>> values;
    for (const std::vector<Sample>& round : rounds_) {
        std::ranges::transform(round, std::back_inserter(values.emplace_back()), quantity);
    }
    return summarize(values);
}

Measurement TrialTimer::result() const {
    Measurement result = untimed_;
    result.label = label();
    result.settings = settingsInEffect(trial_->technique, trial_->workload.settings, result.renderer);
    result.framesInFlight = oneAtATime() ? 1 : Renderer::framesInFlight;
    result.gpuMs = timing([](const Sample& sample) { return sample.frame.gpuMs; });
    result.cpuMs = timing([](const Sample& sample) { return sample.frame.cpuMs; });
    result.frameMs = timing([](const Sample& sample) { return sample.intervalMs; });
    const auto medianBytes = [&](uint64_t AttachmentTraffic::* bytes) {
        return static_cast<uint64_t>(timing([&](const Sample& sample) { return sample.frame.traffic.*bytes; }).median);
    };
    result.traffic = {medianBytes(&AttachmentTraffic::loadedBytes), medianBytes(&AttachmentTraffic::storedBytes)};

    const auto addPass = [&](const std::string& name) {
        if (std::ranges::count(result.passes, name, &PassTiming::name) > 0) return;
        result.passes.push_back({name, timing([&](const Sample& sample) {
                                     const auto pass = std::ranges::find(sample.frame.passes, name, &PassTime::name);
                                     return pass != sample.frame.passes.end() ? pass->gpuMs : 0.0;
                                 })});
    };
    for (const std::vector<Sample>& round : rounds_) {
        for (const Sample& sample : round) {
            for (const PassTime& pass : sample.frame.passes) addPass(pass.name);
        }
    }
    return result;
}

}  // namespace raygauge
