#include "report/tables.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "measure/words.hpp"

namespace raygauge {
namespace {

constexpr double mebibyte = 1024.0 * 1024.0;

Cell perPixel(const Run& run, uint64_t count, int decimals = 2) {
    const Value width = run.setting("width");
    const Value height = run.setting("height");
    if (!std::holds_alternative<int64_t>(width) || !std::holds_alternative<int64_t>(height)) return {};
    const double pixels =
        static_cast<double>(std::get<int64_t>(width)) * static_cast<double>(std::get<int64_t>(height));
    return fixedCell(static_cast<double>(count) / pixels, decimals);
}

Cell marginCell(const Timing& timing) {
    if (!timing.confidence) return {};
    return msCell(std::max(timing.median - timing.confidence->low, timing.confidence->high - timing.median));
}

/// Empty when there were too few frames for it.
Cell percentileCell(const Timing& timing, double percent, double ms) {
    return timing.resolves(percent) ? msCell(ms) : Cell{};
}

std::string tooFewFrames(const Timing& timing, double percent) {
    return fmt::format("A p{:g} takes {:.0f} frames, so there is none from {}", percent, 100 / (100 - percent),
                       timing.count);
}

constexpr std::string_view noTimestamps =
    "The device has no timestamps, so go by frame ms. No pass has a time, and any GPU time is the CPU's estimate.";

Cell memoryCell(uint64_t bytes) {
    return fixedCell(static_cast<double>(bytes) / mebibyte, 0);
}

void addTimes(Table& table, const Run& run, const Measurement& measurement) {
    if (run.device.timestamps) {
        table.add("GPU ms", msCell(measurement.gpuMs.median));
        table.add("±", marginCell(measurement.gpuMs));
    }
    table.add("CPU ms", msCell(measurement.cpuMs.median));
}

void addLoad(Table& table, const Run& run, const Measurement& measurement) {
    const RayCounts& rays = measurement.rays;
    table.add("rays/px", perPixel(run, rays.primary + rays.shadow + rays.secondary));
    table.add("MiB", memoryCell(measurement.renderer.gpuBytes));
}

std::vector<std::string> referenceNotes(const Run& run) {
    if (!run.reference || run.reference->kind == ReferenceKind::Sharp) return {};
    std::vector notes{
        fmt::format("Errors are against the soft reference, of {} samples a pixel. Its noise is {:.4f}, and < marks an "
                    "error below the noise.",
                    run.reference->samples, run.reference->noiseFlip)};
    if (!run.reference->device.empty())
        notes.push_back(fmt::format("The reference was drawn on another device: {}.", run.reference->device));
    return notes;
}

/// Joins the labels of those of which the same is said.
class Remarks {
public:
    void add(const std::string& label, const std::string& remark) {
        auto group = std::ranges::find(groups_, remark, &Group::remark);
        if (group == groups_.end()) group = groups_.insert(group, {remark});
        group->labels.push_back(label);
    }

    [[nodiscard]] std::vector<std::string> lines(std::string_view lead) const {
        std::vector<std::string> result;
        std::ranges::transform(groups_, std::back_inserter(result), [&](const Group& group) {
            return fmt::format("{} {}: {}.", lead, listInWords(group.labels), group.remark);
        });
        return result;
    }

private:
    struct Group {
        std::string remark;
        std::vector<std::string> labels;
    };
    std::vector<Group> groups_;
};

}  // namespace

std::string toText(const ShadowMapInfo& maps) {
    const std::string sides = maps.smallest == maps.largest ? std::to_string(maps.largest)
                                                            : fmt::format("{} to {}", maps.smallest, maps.largest);
    return fmt::format("{} of {} texels a side, in {} MiB", maps.count, sides, memoryCell(maps.bytes).shown);
}

std::string deviceInWords(const DeviceInfo& device) {
    const std::string place = device.target == DeviceInfo().target ? "" : " at " + device.target;
    return device.name + place + (device.software ? ", a software driver" : "");
}

std::string runInWords(const Run& run) {
    return fmt::format("{} ({} triangles, {} light{}) at {}x{} on {}", run.scene.name, run.scene.triangles,
                       run.scene.lights, run.scene.lights == 1 ? "" : "s", text(run.setting("width")),
                       text(run.setting("height")), deviceInWords(run.device));
}

Table resultTable(const Report& report) {
    Table table;
    const Result* best = recommended(report);
    for (const Result& result : report.results) {
        table.addRow(&result == best);
        table.add("technique", {result.label});
        // What decides comes first, where a phone shows it without scrolling.
        table.add("frame ms", msCell(result.frameMs.median));
        if (!report.run.device.timestamps) table.add("±", marginCell(result.frameMs));
        if (result.error) {
            table.add("FLIP", flipCell(result.error->mean, referenceNoise(report.run)));
            table.add("mirrors", fixedCell(result.error->reflective, 4));
            table.add("FLIP p99", fixedCell(result.error->p99, 3));
        }
        table.add("p95 ms", percentileCell(result.frameMs, 95, result.frameMs.p95));
        addTimes(table, report.run, result);
        table.add("refresh ms", result.refreshMs > 0 ? msCell(result.refreshMs) : Cell{});
        addLoad(table, report.run, result);
    }
    return table;
}

const EffectError* errorOf(const Result& result, Effect effect) {
    const auto found = std::ranges::find(result.effectErrors, effect, &EffectError::effect);
    return found != result.effectErrors.end() ? &*found : nullptr;
}

Cell flipCell(double flip, double noise) {
    return flip < noise ? Cell{flip, "<" + fixedCell(noise, 4).shown} : fixedCell(flip, 4);
}

std::optional<Table> effectTable(const Report& report) {
    const auto isSplit = [](const Result& result) { return !result.effectErrors.empty(); };
    if (std::ranges::none_of(report.results, isSplit)) return std::nullopt;
    Table table;
    for (const Result& result : report.results) {
        table.addRow();
        table.add("FLIP by cause", {result.label});
        for (const EffectError& error : result.effectErrors)
            table.add(word(error.effect), flipCell(error.flip, error.noiseFlip));
    }
    return table;
}

std::optional<Table> historyTable(const Report& report) {
    std::optional<Table> table;
    for (const Result& result : report.results) {
        if (!result.error || !result.error->still) continue;
        if (!table) table.emplace();
        table->addRow();
        table->add("FLIP with history", {result.label});
        table->add("on arrival", flipCell(result.error->mean, referenceNoise(report.run)));
        table->add("still", flipCell(*result.error->still, referenceNoise(report.run)));
        table->add("flicker", fixedCell(result.error->flicker, 4));
    }
    return table;
}

std::pair<std::optional<double>, std::optional<double>> stillAndFlicker(const Measurement& measurement) {
    if (!measurement.error) return {};
    if (!measurement.renderer.hasHistory) return {measurement.error->mean, 0.0};
    return {measurement.error->still, measurement.error->flicker};
}

Table rayAndMemoryTable(const Report& report) {
    Table table;
    for (const Result& result : report.results) {
        table.addRow();
        table.add("technique", {result.label});
        table.add("primary rays/px", perPixel(report.run, result.rays.primary));
        table.add("shadow", perPixel(report.run, result.rays.shadow));
        table.add("secondary", perPixel(report.run, result.rays.secondary));
        table.add("bytes/px loaded", perPixel(report.run, result.traffic.loadedBytes, 1));
        table.add("stored", perPixel(report.run, result.traffic.storedBytes, 1));
        table.add("GPU MiB", memoryCell(result.renderer.gpuBytes));
        table.add("set-up ms", msCell(result.renderer.setupMs));
    }
    return table;
}

Table passTable(const Report& report) {
    Table table;
    for (const Result& result : report.results) {
        table.addRow();
        table.add("technique", {result.label});
        for (const PassTiming& pass : result.passes) table.add(pass.name, msCell(pass.gpuMs.median));
    }
    return table;
}

Table resultTable(const Study& study) {
    Table table;
    for (const StudyRow& row : study.rows) {
        table.addRow();
        for (const Field& factor : row.factors) table.add(factor.name, {factor.value});
        const bool gpuLeads = study.run.device.timestamps;
        if (gpuLeads) addTimes(table, study.run, row.measurement);
        table.add("frame ms", msCell(row.measurement.frameMs.median));
        if (!gpuLeads) table.add("±", marginCell(row.measurement.frameMs));
        table.add("p99", percentileCell(row.measurement.frameMs, 99, row.measurement.frameMs.p99));
        if (!gpuLeads) addTimes(table, study.run, row.measurement);
        if (row.measurement.error) table.add("FLIP", flipCell(row.measurement.error->mean, referenceNoise(study.run)));
        addLoad(table, study.run, row.measurement);
    }
    return table;
}

std::optional<double> gpuClock(const Soak& soak, const SoakLoop& loop) {
    for (size_t index = 0; index < soak.sensors.size(); ++index) {
        const Sensor& sensor = soak.sensors[index];
        if (sensor.ofGpu && sensor.quantity == Quantity::Clock) return loop.readings[index];
    }
    return std::nullopt;
}

Table resultTable(const Soak& soak) {
    Table table;
    for (size_t index = 0; index < soak.loops.size(); ++index) {
        const SoakLoop& loop = soak.loops[index];
        table.addRow();
        table.add("loop", countCell(index + 1));
        table.add("fps", fixedCell(loop.fps(), 2));
        table.add("frame ms", msCell(loop.frameMs.median));
        table.add("p99", percentileCell(loop.frameMs, 99, loop.frameMs.p99));
        if (soak.run.device.timestamps) table.add("GPU ms", msCell(loop.gpuMs.median));
        if (const std::optional<double> clock = gpuClock(soak, loop)) table.add("GPU MHz", fixedCell(clock, 1));
        if (loop.thermal && loop.thermal->headroom) table.add("headroom", fixedCell(loop.thermal->headroom, 2));
        for (const Quantity quantity : {Quantity::Temperature, Quantity::Power}) {
            std::optional<double> highest;
            for (size_t sensor = 0; sensor < soak.sensors.size(); ++sensor) {
                if (soak.sensors[sensor].quantity == quantity) highest = std::max(highest, loop.readings[sensor]);
            }
            if (highest) table.add(fmt::format("highest {}", wordsFor(quantity).unit), fixedCell(highest, 1));
        }
    }
    return table;
}

std::vector<std::string> skippedInWords(std::span<const Skipped> skipped) {
    Remarks reasons;
    for (const auto& [label, reason] : skipped) {
        reasons.add(label.find(',') != std::string::npos ? "'" + label + "'" : label, reason);
    }
    return reasons.lines("Skipped");
}

std::vector<std::string> footnotes(const Report& report) {
    std::vector<std::string> lines = referenceNotes(report.run);
    if (!report.run.device.timestamps) lines.emplace_back(noTimestamps);
    Remarks shadowMaps;
    Remarks lightBuffers;
    for (const Result& result : report.results) {
        // A name that holds a '+' spells out its own overrides, unless it starts with one from a config file.
        const auto base = [](const std::string& spelling) { return spelling.substr(0, spelling.find('+')); };
        if (!result.spelling.empty() && base(result.label) != base(result.spelling)) {
            lines.push_back(fmt::format("{} stands for {}.", result.label, result.spelling));
        }
        if (result.isReference) {
            lines.push_back(fmt::format("{} is the reference itself, so its error is 0 by definition.", result.label));
        }
        const std::optional<ShadowMapInfo>& maps = result.renderer.shadowMaps;
        if (maps && maps->count > 0) shadowMaps.add(result.label, toText(*maps));
        if (const uint32_t count = result.renderer.lightBuffers; count > 0) {
            lightBuffers.add(result.label, fmt::format("for {} of the lights, whose shadow rays then skip the still "
                                                       "geometry's BVH; --light-buffer-memory 0 leaves them out",
                                                       count));
        }
    }
    const auto brief = std::ranges::find_if(report.results, [](auto& result) { return !result.frameMs.resolves(95); });
    if (brief != report.results.end()) {
        lines.push_back(tooFewFrames(brief->frameMs, 95) + "; the slowest frame must fit the budget instead.");
    }
    std::ranges::move(shadowMaps.lines("Shadow maps of"), std::back_inserter(lines));
    std::ranges::move(lightBuffers.lines("Light buffers of"), std::back_inserter(lines));
    std::ranges::move(skippedInWords(report.skipped), std::back_inserter(lines));
    return lines;
}

std::vector<std::string> footnotes(const Study& study) {
    std::vector<std::string> lines = study.remarks;
    std::ranges::move(referenceNotes(study.run), std::back_inserter(lines));
    if (!study.rows.empty() && !study.rows.front().measurement.frameMs.resolves(99)) {
        lines.push_back(tooFewFrames(study.rows.front().measurement.frameMs, 99) + ".");
    }
    std::ranges::move(skippedInWords(study.skipped), std::back_inserter(lines));
    if (!study.run.device.timestamps) lines.emplace_back(noTimestamps);
    if (study.run.interrupted) lines.emplace_back("The study was interrupted.");
    if (study.run.device.software) lines.emplace_back(softwareCaveat);
    return lines;
}

std::vector<std::string> footnotes(const Soak& soak) {
    std::vector<std::string> absent;
    for (const Quantity quantity : allQuantities) {
        if (std::ranges::count(soak.sensors, quantity, &Sensor::quantity) == 0)
            absent.emplace_back(wordsFor(quantity).name);
    }
    std::vector<std::string> lines;
    if (!absent.empty())
        lines.push_back(fmt::format("Absent, because the system offers no readable sensor: {}.", listInWords(absent)));
    const auto brief = std::ranges::find_if(soak.loops, [](auto& loop) { return !loop.frameMs.resolves(99); });
    if (brief != soak.loops.end()) lines.push_back(tooFewFrames(brief->frameMs, 99) + ".");
    return lines;
}

std::string answer(const Soak& soak) {
    if (soak.loops.empty()) return "No loop was finished.";
    const auto [worst, best] = std::ranges::minmax_element(soak.loops, {}, &SoakLoop::fps);
    std::string words = fmt::format("{} ran at {:.2f} fps in its one loop.", soak.label, best->fps());
    if (const std::optional<double> stability = soak.stability()) {
        words = fmt::format("{} has a stability of {:.1f}%: {:.2f} fps in the worst of {} loops, {:.2f} in the best.",
                            soak.label, 100 * *stability, worst->fps(), soak.loops.size(), best->fps());
    }
    if (soak.loops.size() < soak.plannedLoops) words += fmt::format(" {} loops were planned.", soak.plannedLoops);
    if (soak.run.device.software) words += fmt::format(" {}", softwareCaveat);
    return words;
}

QuantityWords wordsFor(Quantity quantity) {
    constexpr std::array<QuantityWords, 3> words{{{"temperature", "°C"}, {"clock", "MHz"}, {"power", "W"}}};
    return words.at(static_cast<size_t>(quantity));
}

}  // namespace raygauge
