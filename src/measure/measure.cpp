#include "raygauge/measure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "measure/contender.hpp"
#include "measure/rounds.hpp"
#include "measure/warm_up.hpp"

namespace raygauge {
namespace {

struct Entry {
    size_t trial;
    Contender contender;
};

/// A few round numbers, so that two runs on one device tend to time the same frames.
uint32_t affordableFrames(std::span<const Entry> entries, double seconds) {
    for (const uint32_t frames : {200U, 100U, 50U, 20U, 10U, 6U}) {
        double ms = 0.0;
        for (const Entry& entry : entries) ms += entry.contender.estimateMs(frames, roundCount(frames));
        if (ms <= seconds * 1000) return frames;
    }
    return 3;
}

void timeInRounds(const Bench& bench, std::span<Entry> entries, uint32_t frames, std::optional<uint32_t> warmup) {
    if (!warmup) raiseClocks(bench, [&] { entries.front().contender.warmUp(1); });
    for (Entry& entry : entries) entry.contender.warmUp(warmup);

    const uint32_t rounds = roundCount(frames);
    for (uint32_t round = 0; round < rounds; ++round) {
        const uint32_t before = framesBefore(round, frames);
        const uint32_t after = framesBefore(round + 1, frames);
        for (size_t turn = 0; turn < entries.size(); ++turn) {
            // Every other round runs backwards, so that a steady drift cancels.
            Contender& contender = entries[round % 2 == 0 ? turn : entries.size() - 1 - turn].contender;
            if (bench.interrupted() && contender.timed()) continue;
            bench.progress(fmt::format("Timing round {} of {}: {}", round + 1, rounds, contender.label()));
            contender.time({before + 1, after - before, static_cast<double>(round) / rounds});
        }
    }
}

void validate(const Schedule& schedule) {
    if (schedule.frames == 0U || schedule.frames > maxFrames || schedule.warmup > maxFrames) {
        throw InputError(fmt::format("frames must be from 1, and warm-up frames from 0, to {}", maxFrames));
    }
}

}  // namespace

void Lighting::applyTo(Pose& pose) const {
    for (uint32_t index = 0; index < lights.size(); ++index) pose.setLight(index, lights[index]);
    pose.setFalloff(falloff);
}

std::vector<Outcome> measure(const Bench& bench, std::span<const Trial> trials, const Schedule& schedule,
                             const Inspect& inspect) {
    validate(schedule);
    std::vector<Outcome> outcomes;
    for (const Trial& trial : trials) outcomes.emplace_back(Skipped{trial.label, "the run was interrupted"});

    std::vector<Entry> entries;
    std::optional<uint32_t> frames = schedule.frames;
    uint32_t batch = 0;
    const auto timeEntries = [&] {
        if (!frames) frames = affordableFrames(entries, schedule.seconds);
        timeInRounds(bench, entries, *frames, schedule.warmup);
        for (const Entry& entry : entries) {
            outcomes[entry.trial].emplace<Measurement>(entry.contender.result()).batch = batch;
        }
        entries.clear();
        ++batch;
    };

    for (size_t index = 0; index < trials.size() && !bench.interrupted();) {
        const Trial& trial = trials[index];
        bench.progress(fmt::format("Setting up {} of {}: {}", index + 1, trials.size(), trial.label));
        try {
            entries.push_back({index, Contender(bench, trial)});
        } catch (const UnsupportedError& error) {
            outcomes[index++] = Skipped{trial.label, error.what()};
            continue;
        } catch (const DeviceError& error) {
            if (entries.empty()) {
                outcomes[index++] = Skipped{trial.label, error.what()};
                continue;
            }
            bench.warn(fmt::format("{} does not fit beside the others ({}), so they are timed apart", trial.label,
                                   error.what()));
            timeEntries();
            continue;
        }
        std::function<std::optional<ImageError>(const Image&)> grade;
        if (inspect) grade = std::bind_front(std::cref(inspect), index);
        entries.back().contender.examine(grade);
        ++index;
    }
    if (!entries.empty()) timeEntries();
    return outcomes;
}

}  // namespace raygauge
