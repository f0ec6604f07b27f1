#include "raygauge/measure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "measure/rounds.hpp"
#include "measure/trial_timer.hpp"
#include "measure/warm_up.hpp"
#include "measure/words.hpp"

namespace raygauge {
namespace {

struct Entry {
    size_t trial;
    TrialTimer timer;
    bool failed = false;
};

/// Trials that are in the device's memory together.
struct Batch {
    std::vector<Entry> entries;
    std::vector<size_t> leftOut;  ///< The trials for which there was no room beside them.
    /// The trial that took the device with it, and so the renderers of all the others.
    std::optional<size_t> fatal;
};

/// Times from before the device was lost are worth more than the news that it has not come back.
void skip(Outcome& outcome, const DeviceError& error) {
    if (auto* skipped = std::get_if<Skipped>(&outcome)) skipped->reason = error.what();
}

TrialTimer::Grade gradeBy(const Inspect& inspect, const InspectHistory& inspectHistory, size_t trial) {
    if (!inspect) return {};
    return [&, trial](const Image& picture, const std::optional<HistoryPictures>& history) {
        std::optional<ImageError> error = inspect(trial, picture);
        if (error && history) inspectHistory(trial, *history, *error);
        return error;
    };
}

Batch setUpBatch(const Bench& bench, std::span<const Trial> trials, std::span<const size_t> waiting,
                 const Inspect& inspect, const InspectHistory& inspectHistory, std::span<Outcome> outcomes) {
    Batch batch;
    for (const size_t index : waiting) {
        if (bench.interrupted()) break;
        const Trial& trial = trials[index];
        bench.progress(fmt::format("Setting up {} of {}: {}", index + 1, trials.size(), trial.label));
        try {
            TrialTimer timer(bench, trial);
            timer.drawUntimedFrames(gradeBy(inspect, inspectHistory, index), inspectHistory != nullptr);
            batch.entries.push_back({index, std::move(timer)});
        } catch (const UnsupportedError& error) {
            skip(outcomes[index], error);
        } catch (const DeviceLostError& error) {
            skip(outcomes[index], error);
            batch.fatal = index;
            break;
        } catch (const DeviceError& error) {
            if (batch.entries.empty()) {
                skip(outcomes[index], error);
            } else {
                batch.leftOut.push_back(index);
            }
        }
    }
    return batch;
}

/// A few round numbers, so that two runs on one device tend to time the same frames.
uint32_t affordableFrames(const Batch& batch, double seconds) {
    const auto entries = static_cast<double>(batch.entries.size());
    const double share = entries / (entries + static_cast<double>(batch.leftOut.size()));
    for (const uint32_t frames : {200U, 100U, 50U, 20U, 10U, 6U}) {
        double ms = 0.0;
        for (const Entry& entry : batch.entries) ms += entry.timer.estimateMs(frames, roundCount(frames));
        if (ms <= share * seconds * 1000) return frames;
    }
    return fewestFrames;
}

/// A trial whose frame fails leaves the batch. If the run is over anyway, as when a cable is pulled, it is not to
/// blame, and keeps its rounds.
void attempt(const Bench& bench, Batch& batch, Entry& entry, std::span<Outcome> outcomes,
             const std::function<void(TrialTimer&)>& frames) {
    if (entry.failed || batch.fatal) return;
    try {
        frames(entry.timer);
    } catch (const DeviceError& error) {
        if (dynamic_cast<const DeviceLostError*>(&error) != nullptr) batch.fatal = entry.trial;
        entry.failed = !bench.interrupted();
        skip(outcomes[entry.trial], error);
    }
}

void timeInRounds(const Bench& bench, Batch& batch, uint32_t frames, const Schedule& schedule,
                  std::span<Outcome> outcomes) {
    const std::span entries(batch.entries);
    const std::optional<uint32_t> warmup = schedule.warmup;
    if (!warmup) {
        attempt(bench, batch, entries.front(), outcomes,
                [&](TrialTimer& timer) { raiseClocks(bench, [&] { timer.warmUp(1); }); });
    }
    for (Entry& entry : entries)
        attempt(bench, batch, entry, outcomes, [&](TrialTimer& timer) { timer.warmUp(warmup); });

    const uint32_t rounds = roundCount(frames);
    for (uint32_t round = 0; round < rounds; ++round) {
        if (round >= fewestFrames && schedule.deadlineMs && bench.clockMs() > *schedule.deadlineMs) break;
        const uint32_t before = framesBefore(round, frames);
        const uint32_t after = framesBefore(round + 1, frames);
        for (size_t turn = 0; turn < entries.size() && !bench.interrupted(); ++turn) {
            // Every other round runs backwards, so that a steady drift cancels.
            Entry& entry = entries[round % 2 == 0 ? turn : entries.size() - 1 - turn];
            attempt(bench, batch, entry, outcomes, [&](TrialTimer& timer) {
                bench.progress(fmt::format("Timing round {} of {}: {}", round + 1, rounds, timer.label()));
                timer.time({before + 1, after - before, static_cast<double>(round) / rounds});
            });
        }
    }
}

void warnOfLaterBatch(const Bench& bench, const Batch& batch) {
    std::vector<std::string> labels;
    std::ranges::transform(batch.entries, std::back_inserter(labels), [](auto& entry) { return entry.timer.label(); });
    bench.warn(fmt::format("memory is short, so these are timed apart from those before: {}", listInWords(labels)));
}

void validate(const Schedule& schedule) {
    if (schedule.frames == 0U || schedule.frames > maxFrames || schedule.warmup > maxFrames) {
        throw InputError(fmt::format("frames must be from 1, and warm-up frames from 0, to {}", maxFrames));
    }
}

}  // namespace

std::vector<Outcome> measure(const Bench& bench, std::span<const Trial> trials, const Schedule& schedule,
                             const Inspect& inspect, const InspectHistory& inspectHistory) {
    validate(schedule);
    std::vector<Outcome> outcomes;
    for (const Trial& trial : trials) outcomes.emplace_back(Skipped{trial.label, "the run was interrupted"});

    std::vector<size_t> waiting(trials.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    std::optional<uint32_t> frames = schedule.frames;
    for (uint32_t number = 0; !waiting.empty();) {
        Batch batch = setUpBatch(bench, trials, waiting, inspect, inspectHistory, outcomes);
        if (!batch.fatal) {
            if (batch.entries.empty()) break;
            if (number > 0) warnOfLaterBatch(bench, batch);
            if (!frames) frames = affordableFrames(batch, schedule.seconds);
            timeInRounds(bench, batch, *frames, schedule, outcomes);
        }
        for (const Entry& entry : batch.entries) {
            if (entry.timer.timed() && !entry.failed)
                outcomes[entry.trial].emplace<Measurement>(entry.timer.result()).batch = number;
        }
        if (batch.fatal) {
            std::erase(waiting, *batch.fatal);
        } else {
            waiting = std::move(batch.leftOut);
            ++number;
        }
    }
    return outcomes;
}

}  // namespace raygauge
