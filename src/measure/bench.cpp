#include "raygauge/bench.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <glm/trigonometric.hpp>
#include <glm/vector_relational.hpp>

#include "measure/softness_fields.hpp"
#include "raygauge/names.hpp"
#include "raygauge/options.hpp"

namespace raygauge {
namespace {

/// Rounded, so that 0.1F is stored as 0.1, and so that a last bit does not set two runs apart.
double rounded(double value) {
    return std::round(value * 1e5) / 1e5 + 0.0;  // the sum turns -0 into 0
}

std::string triple(const glm::dvec3& vector) {
    return fmt::format("{},{},{}", rounded(vector.x), rounded(vector.y), rounded(vector.z));
}

std::string utcNow() {
    const std::time_t now = std::time(nullptr);
    std::tm calendar{};
    std::array<char, 32> buffer{};
    return {buffer.data(), std::strftime(buffer.data(), buffer.size(), "%FT%TZ", gmtime_r(&now, &calendar))};
}

std::vector<Field> settingFields(const Settings& settings) {
    std::vector<Field> fields{{"width", int64_t{settings.width}}, {"height", int64_t{settings.height}}};
    for (const OptionRow& option : flagOptions()) {
        Value value = option.get(settings);
        if (auto* number = std::get_if<double>(&value)) *number = rounded(*number);
        fields.push_back({option.key(), std::move(value)});
    }
    return fields;
}

std::vector<Field> pictureFields(const Workload& workload) {
    const Scene& scene = workload.scene.scene();
    const Falloff& falloff = scene.falloff;
    const View view = workload.shot.viewIn(Pose(scene, workload.shot.time));
    const auto* perspective = std::get_if<Perspective>(&view.camera.projection);
    const bool plateau = falloff.curve != FalloffCurve::Gltf;
    return {{"eye", triple(view.worldFromCamera[3])},
            {"direction", triple(-view.worldFromCamera[2])},
            {"fov", perspective != nullptr ? Value(rounded(glm::degrees(perspective->verticalFov))) : Value()},
            {"path", workload.shot.orbitPivot ? "orbit" : "camera"},
            {"time", workload.shot.time},
            {"exposure", rounded(workload.exposure.value_or(workload.scene.exposure()))},
            {"falloff", word(falloff.curve)},
            {"plateau", plateau ? Value(triple({falloff.alpha, falloff.beta, falloff.gamma})) : Value()},
            {"plateau_absolute", plateau && falloff.absoluteGamma}};
}

std::vector<Field> referenceFields(const Workload& workload) {
    std::vector<Field> fields{{"reference", word(workload.reference.kind)}};
    std::ranges::move(softnessFields(workload.scene.scene().softness), std::back_inserter(fields));
    if (workload.reference.kind == ReferenceKind::Sharp) return fields;
    const std::optional<uint32_t> samples = workload.reference.samples;
    fields.push_back({"reference_samples", samples ? Value(int64_t{*samples}) : Value()});
    return fields;
}

}  // namespace

std::vector<Field> softnessFields(const Softness& softness) {
    const auto& [lightRadius, sunAngle, occlusionRadius] = softness;
    return {{"light_radius", rounded(lightRadius)},
            {"sun_angle", rounded(sunAngle)},
            {"occlusion_radius", std::isinf(occlusionRadius) ? Value("inf") : rounded(occlusionRadius)}};
}

glm::dvec3 orbitPivot(const Pose& pose, const View& view) {
    const Bounds bounds = worldBounds(pose);
    const glm::dvec3 eye(view.worldFromCamera[3]);
    const bool inside = glm::all(glm::lessThan(bounds.min, eye)) && glm::all(glm::lessThan(eye, bounds.max));
    if (!inside) return (bounds.min + bounds.max) / 2.0;
    const glm::dvec3 size = bounds.max - bounds.min;
    return eye - glm::dvec3(view.worldFromCamera[2]) * (0.05 * std::min(size.x, size.z));
}

Value Run::setting(std::string_view name) const {
    const auto found = std::ranges::find(settings, name, &Field::name);
    return found != settings.end() ? found->value : Value();
}

Run describeRun(const Bench& bench, const Workload& workload) {
    const Scene& scene = workload.scene.scene();
    Run run{.version = RAYGAUGE_VERSION,
            .date = utcNow(),
            .device = bench.device,
            .scene = {scene.name, triangleCount(scene), lightCount(scene)},
            .settings = settingFields(workload.settings),
            .lightEdits = workload.lightEdits};
    std::ranges::move(pictureFields(workload), std::back_inserter(run.settings));
    std::ranges::move(referenceFields(workload), std::back_inserter(run.settings));
    std::ranges::copy(workload.notes, std::back_inserter(run.settings));
    if (!workload.exposure) run.automatic.emplace_back("exposure");
    if (workload.shot.framesScene) run.automatic.insert(run.automatic.end(), {"eye", "direction"});
    if (workload.addedSun) run.automatic.emplace_back("sun");
    return run;
}

}  // namespace raygauge
