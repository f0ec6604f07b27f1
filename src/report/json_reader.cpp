#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/require.hpp"
#include "base/text.hpp"
#include "io/disk.hpp"
#include "report/formats.hpp"
#include "report/older_reports.hpp"

namespace raygauge {
namespace {

using Json = nlohmann::ordered_json;

/// A value and its place in the file, for messages.
class Entry {
public:
    Entry(const Json& json, std::string place) : json_(&json), place_(std::move(place)) {}

    /// Nothing if the member is missing or null.
    [[nodiscard]] std::optional<Entry> find(const char* key) const {
        require(json_->is_object(), "an object");
        const auto member = json_->find(key);
        if (member == json_->end() || member->is_null()) return std::nullopt;
        return Entry(*member, placeOf(key));
    }

    Entry operator[](const char* key) const {
        if (std::optional<Entry> member = find(key)) return *std::move(member);
        throw InputError(placeOf(key) + " is missing");
    }

    template <typename Type>
    [[nodiscard]] Type as() const {
        if constexpr (std::is_same_v<Type, std::string>) {
            require(json_->is_string(), "text");
        } else if constexpr (std::is_same_v<Type, bool>) {
            require(json_->is_boolean(), "true or false");
        } else {
            const double most = std::is_integral_v<Type> && sizeof(Type) < 8 ? 4e9 : 1e18;
            require(json_->is_number() && json_->get<double>() >= 0 && json_->get<double>() <= most,
                    fmt::format("a number from 0 to {:g}", most));
        }
        return json_->get<Type>();
    }

    /// Leaves `into` alone if the member is missing or null.
    template <typename Type>
    void read(const char* key, Type& into) const {
        if (const std::optional<Entry> member = find(key)) into = member->as<Type>();
    }

    [[nodiscard]] std::vector<Entry> list(const char* key) const {
        std::vector<Entry> items;
        if (const std::optional<Entry> member = find(key)) {
            member->require(member->json_->is_array(), "a list");
            for (const Json& item : *member->json_)
                items.emplace_back(item, fmt::format("{}[{}]", member->place_, items.size()));
        }
        return items;
    }

    [[nodiscard]] std::vector<std::string> texts(const char* key) const {
        std::vector<std::string> items;
        for (const Entry& item : list(key)) items.push_back(item.as<std::string>());
        return items;
    }

    [[nodiscard]] std::vector<Field> fields() const {
        require(json_->is_object(), "an object");
        std::vector<Field> result;
        for (const auto& member : json_->items()) result.push_back({member.key(), valueOf(member.value())});
        return result;
    }

    [[nodiscard]] glm::dvec3 vector() const {
        const auto isNumber = [](const Json& item) { return item.is_number(); };
        require(json_->is_array() && json_->size() == 3 &&
                    std::ranges::all_of(json_->get_ref<const Json::array_t&>(), isNumber),
                "three numbers");
        return {json_->at(0).get<double>(), json_->at(1).get<double>(), json_->at(2).get<double>()};
    }

    void require(bool holds, std::string_view what) const {
        if (!holds) throw InputError(fmt::format("{} must be {}", place_.empty() ? "a report" : place_, what));
    }

private:
    static Value valueOf(const Json& json) {
        if (json.is_null()) return {};
        if (json.is_boolean()) return json.get<bool>();
        if (json.is_number_integer()) return json.get<int64_t>();
        if (json.is_number()) return json.get<double>();
        return json.is_string() ? json.get<std::string>() : json.dump();
    }

    [[nodiscard]] std::string placeOf(const char* key) const { return place_.empty() ? key : place_ + "." + key; }

    const Json* json_;
    std::string place_;
};

Timing readTiming(const Entry& entry) {
    Timing timing{entry["median"].as<double>(), entry["p95"].as<double>(), entry["p99"].as<double>(),
                  entry["min"].as<double>(), entry["max"].as<double>()};
    if (const std::vector<Entry> ends = entry.list("ci95"); !ends.empty()) {
        entry["ci95"].require(ends.size() == 2, "two numbers");
        timing.confidence = {ends[0].as<double>(), ends[1].as<double>()};
    }
    for (const Entry& sample : entry.list("samples")) timing.samples.push_back(sample.as<double>());
    timing.count = timing.samples.size();
    entry.read("count", timing.count);
    return timing;
}

RendererInfo readRendererInfo(const Entry& entry) {
    RendererInfo info;
    entry.read("device", info.device);
    entry.read("software", info.software);
    entry.read("gpu_bytes", info.gpuBytes);
    entry.read("setup_ms", info.setupMs);
    entry.read("cube_maps", info.cubeMaps);
    entry.read("light_buffers", info.lightBuffers);
    entry.read("has_history", info.hasHistory);
    if (const std::optional<Entry> maps = entry.find("shadow_maps")) {
        info.shadowMaps = {(*maps)["count"].as<uint32_t>(), (*maps)["smallest"].as<uint32_t>(),
                           (*maps)["largest"].as<uint32_t>(), (*maps)["bytes"].as<uint64_t>()};
    }
    return info;
}

Result readResult(const Entry& entry, const char* labelKey = "technique") {
    Result result;
    result.label = entry[labelKey].as<std::string>();
    for (const Entry& view : entry.list("views")) result.views.push_back(readResult(view, "name"));
    entry.read("spelling", result.spelling);
    entry.read("is_reference", result.isReference);
    if (const std::optional<Entry> settings = entry.find("settings")) result.settings = settings->fields();
    entry.read("image", result.image);
    entry.read("flip_image", result.heatMap);
    entry.read("clip", result.clip);
    result.renderer = readRendererInfo(entry);
    if (const std::optional<Entry> flip = entry.find("flip")) {
        ImageError error{flip->as<double>()};
        entry.read("flip_p99", error.p99);
        if (const auto reflective = entry.find("flip_reflective")) error.reflective = reflective->as<double>();
        for (const auto& [key, figure] : {std::pair{"flip_still", &error.still}, {"flicker", &error.flicker}}) {
            if (const auto found = entry.find(key); found && result.renderer.hasHistory) *figure = found->as<double>();
        }
        result.error = error;
    }
    for (const Effect effect : allEffects) {
        const std::string key = "flip_" + word(effect);
        const std::optional<Entry> flip = entry.find(key.c_str());
        if (!flip) continue;
        EffectError& error = result.effectErrors.emplace_back(EffectError{effect, flip->as<double>()});
        entry.read((key + "_noise").c_str(), error.noiseFlip);
        entry.read((key + "_image").c_str(), error.heatMap);
    }
    result.gpuMs = readTiming(entry["gpu_ms"]);
    result.cpuMs = readTiming(entry["cpu_ms"]);
    result.frameMs = readTiming(entry["frame_ms"]);
    entry.read("frames_in_flight", result.framesInFlight);
    entry.read("batch", result.batch);
    for (const Entry& pass : entry.list("passes")) {
        result.passes.push_back({pass["name"].as<std::string>(), readTiming(pass["gpu_ms"])});
    }
    if (const std::optional<Entry> rays = entry.find("rays")) {
        rays->read("primary", result.rays.primary);
        rays->read("shadow", result.rays.shadow);
        rays->read("secondary", result.rays.secondary);
    }
    if (const std::optional<Entry> bytes = entry.find("attachment_bytes")) {
        bytes->read("loaded", result.traffic.loadedBytes);
        bytes->read("stored", result.traffic.storedBytes);
    }
    entry.read("refresh_ms", result.refreshMs);
    return result;
}

ReferenceInfo readReference(const Entry& entry) {
    ReferenceInfo info;
    if (const std::optional<Entry> kind = entry.find("kind")) {
        const auto spelled = kind->as<std::string>();
        info.kind = within("reference.kind",
                           [&] { return static_cast<ReferenceKind>(parseChoice(spelled, wordsOf<ReferenceKind>)); });
    }
    if (const std::optional<Entry> technique = entry.find("technique")) {
        const auto spelled = technique->as<std::string>();
        info.technique = within("reference.technique", [&] { return parseTechnique(spelled); });
    }
    entry.read("samples", info.samples);
    entry.read("noise_flip", info.noiseFlip);
    entry.read("device", info.device);
    return info;
}

ReportedView readView(const Entry& entry) {
    ReportedView view{{}, entry["eye"].vector(), entry["direction"].vector()};
    entry.read("name", view.name);
    if (const std::optional<Entry> fov = entry.find("fov")) view.fov = fov->as<double>();
    if (const std::optional<Entry> up = entry.find("up")) view.up = up->vector();
    entry.read("reference_image", view.referenceImage);
    return view;
}

Run readRun(const Entry& root) {
    Run run;
    root.read("version", run.version);
    root.read("date", run.date);
    root.read("command", run.command);
    root.read("interrupted", run.interrupted);
    const Entry device = root["device"];
    run.device.name = device["name"].as<std::string>();
    device.read("driver", run.device.driver);
    device.read("software", run.device.software);
    device.read("vulkan", run.device.vulkanVersion);
    device.read("timestamps", run.device.timestamps);
    device.read("tile_based", run.device.tileBased);
    device.read("memory_bytes", run.device.memoryBytes);
    device.read("target", run.device.target);
    const Entry scene = root["scene"];
    run.scene = {scene["name"].as<std::string>(), scene["triangles"].as<uint64_t>(), scene["lights"].as<uint32_t>()};
    run.settings = root["settings"].fields();
    run.automatic = root.texts("automatic");
    run.lightEdits = root.texts("light_edits");
    run.warnings = root.texts("warnings");
    return run;
}

Report readReport(const Entry& root) {
    if (const auto schema = root["schema"].as<uint32_t>(); schema > reportSchema) {
        throw InputError(fmt::format("schema {} needs a newer Raygauge; this one reads {}", schema, reportSchema));
    }
    if (!root.find("results")) throw InputError("results is missing, so `compare` did not write this file");
    Report report{.run = readRun(root)};
    root.read("budget_ms", report.budgetMs);
    root.read("reference_image", report.referenceImage);
    if (const std::optional<Entry> reference = root.find("reference")) {
        if (const auto settings = reference->find("settings")) report.referenceSettings = settings->fields();
        report.run.reference = readReference(*reference);
    }
    for (const Entry& mark : root.list("yardstick")) {
        report.yardstick.push_back(
            {mark["flip"].as<double>(), mark["darkening"].as<double>(), mark["image"].as<std::string>()});
    }
    for (const Entry& view : root.list("views")) report.views.push_back(readView(view));
    for (const Entry& result : root.list("results")) report.results.push_back(readResult(result));
    for (const Entry& skipped : root.list("skipped")) {
        report.skipped.push_back({skipped["technique"].as<std::string>(), skipped["reason"].as<std::string>()});
    }
    if (!root.find("automatic")) completeFirstVersion(report);
    return report;
}

bool refuseDeepNesting(int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth > 32) throw InputError("it is nested more than 32 levels deep");
    return true;
}

}  // namespace

Report parseReport(std::string_view text) {
    try {
        const Json json = Json::parse(text, refuseDeepNesting);
        return readReport({json, ""});
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();  // begins with the library's "[code] "
        refuse("{}", message.substr(message.find(' ') + 1));
    }
}

Report loadReport(const std::filesystem::path& file) {
    return within(file.string(), [&] { return parseReport(readFile(file)); });
}

bool holdsFinishedRun(const std::filesystem::path& file) {
    try {
        const Json json = Json::parse(peekFile(file), refuseDeepNesting);
        const Entry root(json, "");
        const std::optional<Entry> plannedLoops = root.find("planned_loops");
        return !root["interrupted"].as<bool>() &&
               (!plannedLoops || root.list("loops").size() >= plannedLoops->as<uint32_t>());
    } catch (const Json::exception&) {
        return false;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace raygauge
