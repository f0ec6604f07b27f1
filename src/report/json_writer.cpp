#include <cmath>
#include <nlohmann/json.hpp>

#include "measure/words.hpp"
#include "report/formats.hpp"
#include "report/json.hpp"
#include "report/tables.hpp"

namespace raygauge {
namespace {

template <typename Item, typename Convert>
Json listOf(const std::vector<Item>& items, Convert convert) {
    Json list = Json::array();
    for (const Item& item : items) list.push_back(convert(item));
    return list;
}

Json orNull(const std::optional<double>& value) {
    return value ? Json(*value) : Json();
}

Json orNull(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json deviceJson(const DeviceInfo& device) {
    return {{"name", device.name},
            {"driver", device.driver},
            {"software", device.software},
            {"timestamps", device.timestamps},
            {"vulkan", device.vulkanVersion},
            {"tile_based", device.tileBased},
            {"memory_bytes", device.memoryBytes},
            {"target", device.target}};
}

Json runJson(const Run& run) {
    return {{"schema", reportSchema},
            {"version", run.version},
            {"date", run.date},
            {"command", run.command},
            {"device", deviceJson(run.device)},
            {"scene", {{"name", run.scene.name}, {"triangles", run.scene.triangles}, {"lights", run.scene.lights}}},
            {"settings", fieldsJson(run.settings)},
            {"automatic", run.automatic},
            {"light_edits", run.lightEdits},
            {"interrupted", run.interrupted},
            {"warnings", run.warnings}};
}

Json referenceJson(const std::optional<ReferenceInfo>& reference) {
    if (!reference) return {};
    return {{"kind", word(reference->kind)},
            {"samples", reference->samples},
            {"noise_flip", reference->noiseFlip},
            {"technique", name(reference->technique)},
            {"device", orNull(reference->device)}};
}

Json timingJson(const Timing& timing) {
    return {{"median", timing.median},
            {"p95", timing.p95},
            {"p99", timing.p99},
            {"min", timing.min},
            {"max", timing.max},
            {"ci95", timing.confidence ? Json{timing.confidence->low, timing.confidence->high} : Json()},
            {"count", timing.count},
            {"p95_resolved", timing.resolves(95)},
            {"p99_resolved", timing.resolves(99)}};
}

Json timingWithSamples(const Timing& timing) {
    Json json = timingJson(timing);
    json["samples"] = listOf(timing.samples, [](double ms) { return std::round(ms * 1e4) / 1e4; });
    return json;
}

Json shadowMapJson(const ShadowMapInfo& maps) {
    return {{"count", maps.count}, {"smallest", maps.smallest}, {"largest", maps.largest}, {"bytes", maps.bytes}};
}

Json thermalJson(const ThermalState& state) {
    return {{"temperature", orNull(state.temperature)},
            {"headroom", orNull(state.headroom)},
            {"throttled", state.throttled},
            {"charging", state.charging}};
}

/// Appends to the fields that say what was measured.
Json withMeasurement(Json json, const Measurement& measurement) {
    const std::optional<ImageError>& error = measurement.error;
    const RendererInfo& renderer = measurement.renderer;
    const RayCounts& rays = measurement.rays;
    json["settings"] = fieldsJson(measurement.settings);
    json["flip"] = error ? Json(error->mean) : Json();
    json["flip_p99"] = error ? Json(error->p99) : Json();
    json["flip_reflective"] = error ? orNull(error->reflective) : Json();
    json["flip_still"] = orNull(stillAndFlicker(measurement).first);
    json["flicker"] = orNull(stillAndFlicker(measurement).second);
    json["has_history"] = renderer.hasHistory;
    json["gpu_ms"] = timingWithSamples(measurement.gpuMs);
    json["cpu_ms"] = timingJson(measurement.cpuMs);
    json["frame_ms"] = timingWithSamples(measurement.frameMs);
    json["frames_in_flight"] = measurement.framesInFlight;
    json["batch"] = measurement.batch;
    json["passes"] = listOf(measurement.passes, [](const PassTiming& pass) {
        return Json{{"name", pass.name}, {"gpu_ms", timingJson(pass.gpuMs)}};
    });
    json["rays"] = {{"primary", rays.primary}, {"shadow", rays.shadow}, {"secondary", rays.secondary}};
    json["attachment_bytes"] = {{"loaded", measurement.traffic.loadedBytes},
                                {"stored", measurement.traffic.storedBytes}};
    json["gpu_bytes"] = renderer.gpuBytes;
    json["setup_ms"] = renderer.setupMs;
    json["refresh_ms"] = measurement.refreshMs;
    json["shadow_maps"] = renderer.shadowMaps ? shadowMapJson(*renderer.shadowMaps) : Json();
    json["cube_maps"] = renderer.cubeMaps;
    json["light_buffers"] = renderer.lightBuffers;
    json["device"] = renderer.device;
    json["software"] = renderer.software;
    json["thermal"] = listOf(measurement.thermal, thermalJson);
    return json;
}

Json effectErrorsJson(const Result& result) {
    Json json;
    for (const Effect effect : allEffects) {
        const EffectError* error = errorOf(result, effect);
        const std::string key = "flip_" + word(effect);
        json[key] = error != nullptr ? Json(error->flip) : Json();
        json[key + "_noise"] = error != nullptr ? Json(error->noiseFlip) : Json();
        json[key + "_image"] = error != nullptr ? Json(error->heatMap) : Json();
    }
    return json;
}

Json skippedJson(const std::vector<Skipped>& skipped, const char* key) {
    return listOf(skipped, [&](const Skipped& each) { return Json{{key, each.label}, {"reason", each.reason}}; });
}

Json shaderJson(const ShaderStatistics& shader) {
    Json figures = Json::object();
    for (const auto& [name, value] : shader.figures) figures[name] = value;
    return {{"pipeline", shader.pipeline}, {"stage", shader.stage}, {"figures", figures}};
}

/// By quantity and then by sensor. A quantity without a sensor is null.
Json readingsJson(const std::vector<Sensor>& sensors, const SoakLoop& loop) {
    Json json;
    for (const Quantity quantity : allQuantities) json[std::string(wordsFor(quantity).name)] = nullptr;
    for (size_t index = 0; index < sensors.size(); ++index) {
        json[std::string(wordsFor(sensors[index].quantity).name)][sensors[index].name] = orNull(loop.readings[index]);
    }
    return json;
}

/// `key` says what the result's label names: a technique, or one of its views.
Json resultJson(const Result& result, const char* key, const Run& run) {
    Json json{{key, result.label},
              {"spelling", orNull(result.spelling)},
              {"is_reference", result.isReference},
              {"image", orNull(result.image)},
              {"flip_image", orNull(result.heatMap)},
              {"clip", orNull(result.clip)},
              {"below_noise", result.error && result.error->mean < referenceNoise(run)}};
    json.update(effectErrorsJson(result));
    json = withMeasurement(std::move(json), result);
    for (const Result& view : result.views) json["views"].push_back(resultJson(view, "name", run));
    return json;
}

Json viewJson(const ReportedView& view) {
    return {{"name", orNull(view.name)},
            {"eye", vectorJson(view.eye)},
            {"direction", vectorJson(view.direction)},
            {"up", view.up ? vectorJson(*view.up) : Json()},
            {"fov", orNull(view.fov)},
            {"reference_image", orNull(view.referenceImage)}};
}

}  // namespace

std::string dump(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json fieldsJson(const std::vector<Field>& fields) {
    Json object = Json::object();
    for (const Field& field : fields) {
        Json& slot = object[field.name];
        std::visit(
            [&]<typename Held>(const Held& held) {
                if constexpr (!std::is_same_v<Held, std::monostate>) slot = held;
            },
            field.value);
    }
    return object;
}

Json vectorJson(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

Json reportJson(const Report& report) {
    Json json = runJson(report.run);
    const Result* best = recommended(report);
    json["budget_ms"] = report.budgetMs;
    json["reference_image"] = orNull(report.referenceImage);
    json["reference"] = referenceJson(report.run.reference);
    if (!report.referenceSettings.empty()) json["reference"]["settings"] = fieldsJson(report.referenceSettings);
    json["yardstick"] = listOf(report.yardstick, [](const YardstickMark& mark) {
        return Json{{"flip", mark.flip}, {"darkening", mark.darkening}, {"image", mark.image}};
    });
    json["views"] = listOf(report.views, viewJson);
    json["results"] =
        listOf(report.results, [&](const Result& result) { return resultJson(result, "technique", report.run); });
    json["skipped"] = skippedJson(report.skipped, "technique");
    json["recommended"] = best != nullptr ? Json(best->label) : Json();
    json["tied"] = tiedWithRecommended(report);
    json["answer"] = answer(report);
    json["notes"] = footnotes(report);
    return json;
}

std::string toJson(const Report& report) {
    return dump(reportJson(report));
}

std::string toJson(const Study& study) {
    Json json = runJson(study.run);
    json["study"] = word(study.kind);
    json["reference"] = referenceJson(study.run.reference);
    json["title"] = study.title;
    json["source"] = study.source;
    json["verdict"] = word(study.verdict());
    json["findings"] = listOf(study.findings, [](const Finding& finding) {
        return Json{
            {"published", finding.published}, {"measured", finding.measured}, {"verdict", word(finding.verdict)}};
    });
    json["remarks"] = study.remarks;
    json["trials"] = listOf(
        study.rows, [](const StudyRow& row) { return withMeasurement(fieldsJson(row.factors), row.measurement); });
    json["skipped"] = skippedJson(study.skipped, "trial");
    return dump(json);
}

std::string toJson(const Soak& soak) {
    Json json = runJson(soak.run);
    json["technique"] = soak.label;
    json["technique_settings"] = fieldsJson(soak.settings);
    json["planned_loops"] = soak.plannedLoops;
    json["stability"] = orNull(soak.stability());
    json["loops"] = listOf(soak.loops, [&](const SoakLoop& loop) {
        return Json{{"frames", loop.frames},
                    {"seconds", loop.seconds},
                    {"fps", loop.fps()},
                    {"frame_ms", timingJson(loop.frameMs)},
                    {"gpu_ms", timingJson(loop.gpuMs)},
                    {"sensors", readingsJson(soak.sensors, loop)},
                    {"gpu_mhz", orNull(gpuClock(soak, loop))},
                    {"thermal", loop.thermal ? thermalJson(*loop.thermal) : Json()}};
    });
    return dump(json);
}

std::string toJson(const ShaderReport& report) {
    Json json = runJson(report.run);
    json["results"] = listOf(report.techniques, [](const TechniqueShaders& each) {
        return Json{{"technique", each.label},
                    {"settings", fieldsJson(each.settings)},
                    {"shaders", listOf(each.shaders, shaderJson)}};
    });
    json["skipped"] = skippedJson(report.skipped, "technique");
    return dump(json);
}

std::string toJson(std::span<const DeviceSupport> devices) {
    Json list = Json::array();
    for (const auto& [device, techniques, missing] : devices) {
        Json json = deviceJson(device);
        json["index"] = device.index;
        json["unusable"] = orNull(device.inadequacy.value_or(""));
        json["techniques"] = listOf(techniques, [](Technique technique) { return name(technique); });
        json["skipped"] = skippedJson(missing, "technique");
        list.push_back(std::move(json));
    }
    return dump(list);
}

}  // namespace raygauge
