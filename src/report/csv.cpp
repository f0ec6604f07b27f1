#include <fmt/core.h>

#include "report/formats.hpp"
#include "report/overview.hpp"
#include "report/tables.hpp"

namespace raygauge {
namespace {

void addRun(Table& table, const Run& run) {
    table.add("scene", {run.scene.name});
    table.add("device", {run.device.name});
    table.add("software", {run.device.software});
    table.add("width", {run.setting("width")});
    table.add("height", {run.setting("height")});
    if (run.device.target != DeviceInfo().target) table.add("target", {run.device.target});
}

Cell optionalCell(std::optional<double> value) {
    return value ? Cell{*value} : Cell{};
}

void addTiming(Table& table, const std::string& name, const Timing& timing) {
    table.add(name + "_median", {timing.median});
    table.add(name + "_p95", {timing.p95});
    table.add(name + "_p99", {timing.p99});
    table.add(name + "_min", {timing.min});
    table.add(name + "_max", {timing.max});
}

void addSettings(Table& table, std::span<const Field> settings) {
    for (const Field& setting : settings) table.add(setting.name, {setting.value});
}

void addReference(Table& table, const Run& run) {
    table.add("reference", run.reference ? Cell{word(run.reference->kind)} : Cell{});
    table.add("noise_flip", run.reference ? Cell{run.reference->noiseFlip} : Cell{});
}

void addMeasurement(Table& table, const Measurement& measurement) {
    const std::optional<ImageError>& error = measurement.error;
    table.add("flip", error ? Cell{error->mean} : Cell{});
    table.add("flip_p99", error ? Cell{error->p99} : Cell{});
    table.add("flip_reflective", error ? optionalCell(error->reflective) : Cell{});
    for (const auto& [name, timing] : {std::pair{std::string("gpu_ms"), &measurement.gpuMs},
                                       {"cpu_ms", &measurement.cpuMs},
                                       {"frame_ms", &measurement.frameMs}}) {
        addTiming(table, name, *timing);
        table.add(name + "_low", timing->confidence ? Cell{timing->confidence->low} : Cell{});
        table.add(name + "_high", timing->confidence ? Cell{timing->confidence->high} : Cell{});
    }
    table.add("primary_rays", countCell(measurement.rays.primary));
    table.add("shadow_rays", countCell(measurement.rays.shadow));
    table.add("secondary_rays", countCell(measurement.rays.secondary));
    table.add("attachment_bytes_loaded", countCell(measurement.traffic.loadedBytes));
    table.add("attachment_bytes_stored", countCell(measurement.traffic.storedBytes));
    table.add("gpu_bytes", countCell(measurement.renderer.gpuBytes));
    table.add("setup_ms", {measurement.renderer.setupMs});
    table.add("refresh_ms", {measurement.refreshMs});
    table.add("frames", countCell(measurement.frameMs.count));
}

}  // namespace

std::string toCsv(std::span<const Report> reports) {
    Table table;
    const std::vector<std::string> labels = runLabels(reports);
    for (size_t run = 0; run < reports.size(); ++run) {
        const Report& report = reports[run];
        const Result* best = recommended(report);
        for (const Result& result : report.results) {
            table.addRow();
            table.add("technique", {result.label});
            addRun(table, report.run);
            table.add("recommended", {&result == best});
            addMeasurement(table, result);
            table.add("spelling", {result.spelling});
            table.add("is_reference", {result.isReference});
            addSettings(table, result.settings);
            addReference(table, report.run);
            for (const Effect effect : allEffects) {
                const EffectError* error = errorOf(result, effect);
                table.add("flip_" + word(effect), error != nullptr ? Cell{error->flip} : Cell{});
            }
            table.add("flip_still", optionalCell(stillAndFlicker(result).first));
            table.add("flicker", optionalCell(stillAndFlicker(result).second));
            if (reports.size() > 1) table.add("run", {labels[run]});
        }
    }
    return table.toCsv();
}

std::string toCsv(const Study& study) {
    Table table;
    for (const StudyRow& row : study.rows) {
        table.addRow();
        for (const Field& factor : row.factors) table.add(factor.name, {factor.value});
        addRun(table, study.run);
        addMeasurement(table, row.measurement);
        addSettings(table, row.measurement.settings);
        addReference(table, study.run);
    }
    return table.toCsv();
}

std::string toCsv(const Soak& soak) {
    Table table;
    for (size_t index = 0; index < soak.loops.size(); ++index) {
        const SoakLoop& loop = soak.loops[index];
        table.addRow();
        table.add("loop", countCell(index + 1));
        table.add("technique", {soak.label});
        addRun(table, soak.run);
        table.add("frames", countCell(loop.frames));
        table.add("seconds", {loop.seconds});
        table.add("fps", {loop.fps()});
        addTiming(table, "frame_ms", loop.frameMs);
        addTiming(table, "gpu_ms", loop.gpuMs);
        for (size_t sensor = 0; sensor < soak.sensors.size(); ++sensor) {
            const auto& [name, quantity, ofGpu] = soak.sensors[sensor];
            table.add(fmt::format("{} ({})", name, wordsFor(quantity).unit), optionalCell(loop.readings[sensor]));
        }
        addSettings(table, soak.settings);
    }
    return table.toCsv();
}

}  // namespace raygauge
