#include "cli/viewer/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/trigonometric.hpp>

#include "cli/console.hpp"
#include "cli/values.hpp"

namespace raygauge::cli {
namespace {

using viewer::CommandKind;
using viewer::RenderParams;

std::string spelled(const std::string& text) {
    return text;
}

/// Nine digits place a camera within 0.1 mm at 10 km from the origin.
std::string spelled(const glm::dvec3& point) {
    return fmt::format("{:.9g},{:.9g},{:.9g}", point.x, point.y, point.z);
}

std::string spelled(const glm::vec3& triple) {
    return fmt::format("{},{},{}", triple.x, triple.y, triple.z);
}

template <typename Plain>
    requires std::is_scalar_v<Plain>
std::string spelled(Plain value) {
    if constexpr (std::is_enum_v<Plain>) {
        return word(value);
    } else {
        return fmt::format("{}", value);
    }
}

/// So that the line works from any folder, and no name can pass for an option.
std::string fullPath(const std::filesystem::path& file) {
    return std::filesystem::absolute(file).lexically_normal().string();
}

struct CommandLine {
    template <typename T>
    void add(std::string_view option, const T& value) {
        text += fmt::format(" --{} {}", option, shellWord(spelled(value)));
    }

    template <typename T>
    void add(std::string_view option, const std::optional<T>& value) {
        if (value) add(option, *value);
    }

    template <typename T>
    void addUnless(const T& usual, std::string_view option, const T& value) {
        if (value != usual) add(option, value);
    }

    std::string text;
};

void addScene(CommandLine& line, const SceneRequest& request) {
    line.add("scene", request.gltfScene);
    line.add("animation", request.animation);
    if (request.sky) line.add("sky", isColor(*request.sky) ? *request.sky : fullPath(*request.sky));
    for (const std::string& node : request.mirrors) line.add("mirror", node);
    line.add("triangles", request.triangles);
    if (!request.model.empty()) line.add("model", fullPath(request.model));
    if (!request.mirrorModel.empty()) line.add("mirror-model", fullPath(request.mirrorModel));
    line.add("scatter-lights", request.scatteredLights);
    line.addUnless({}, "device", request.device.selector);
}

void addSoftness(CommandLine& line, const SceneRequest& request) {
    line.add("light-radius", request.lightRadius);
    line.add("sun-angle", request.sunAngle);
    line.add("occlusion-radius", request.occlusionRadius);
}

/// Its node's name, unless that would select another camera.
std::string cameraWord(const Scene& scene, uint32_t node) {
    const std::string& name = scene.nodes[node].name;
    if (!name.empty() && findCamera(scene, name) == node) return name;
    const std::vector<uint32_t> nodes = cameraNodes(scene);
    return std::to_string(std::ranges::find(nodes, node) - nodes.begin());
}

void addCamera(CommandLine& line, const Scene& scene, const viewer::Viewpoint& viewpoint) {
    if (viewpoint.node()) {
        line.add("camera", cameraWord(scene, *viewpoint.node()));
    } else {
        line.add("eye", viewpoint.eye());
        line.add("target", viewpoint.target());
    }
    if (viewpoint.fov()) line.add("fov", glm::degrees(*viewpoint.fov()));
}

void addLights(CommandLine& line, const SceneRequest& request, const Scene& scene, const viewer::LightEdits& edits) {
    const Falloff& falloff = edits.falloff;
    const bool plateau = falloff.curve != FalloffCurve::Gltf;
    if (plateau || scene.falloff.curve != FalloffCurve::Gltf || request.falloff) line.add("falloff", falloff.curve);
    if (plateau) line.add("plateau", glm::vec3(falloff.alpha, falloff.beta, falloff.gamma));
    if (plateau && falloff.absoluteGamma) line.text += " --plateau-absolute";
    line.add("light-range", request.lightRange);
    if (edits.range) line.add("light-range", *edits.range / request.rangeScale);
    line.addUnless(1.0F, "range-scale", request.rangeScale * edits.rangeScale);

    // The automatic sky was fitted to the lights as they were loaded.
    const auto* sky = std::get_if<UniformSky>(&scene.sky);
    if (!request.sky && sky != nullptr && edits != viewer::LightEdits{scene.falloff}) line.add("sky", sky->radiance);
}

void addRenderingFlags(CommandLine& line, const Settings& settings) {
    for (const OptionRow& option : flagOptions()) {
        const Value value = option.get(settings);
        if (option.kind == OptionKind::Rendering && value != option.get({}))
            line.add(option.name, option.format(value));
    }
}

/// As spellings and never as a config file's names, so that the line needs no such file.
void addTechniques(CommandLine& line, const std::vector<Candidate>& techniques) {
    const Candidate& left = techniques[viewer::leftSide];
    if (techniques.size() > 1) {
        line.add("techniques", left.spelling() + "," + techniques[viewer::rightSide].spelling());
    } else if (!left.overrides.empty()) {  // a bare preset is among those that `compare` measures by default
        line.add("techniques", left.spelling());
    }
}

std::string commandFor(const SceneRequest& request, const PreparedScene& scene, CommandKind kind,
                       const RenderParams& params, float exposure) {
    const std::string source = shellWord(isBuiltin(request.source) ? request.source : fullPath(request.source));
    CommandLine line;
    if (kind == CommandKind::Render) {
        line.text = fmt::format("raygauge render {} -o view.png", source);
        if (!params.showsReference) line.add("technique", params.techniques[viewer::leftSide].spelling());
        if (params.showsReference) line.add("reference-samples", std::max(params.referenceSamples, 2U));
        line.add("samples", params.settings.samples);
    } else {
        line.text = fmt::format("raygauge compare {} -o raygauge-out", source);
        addTechniques(line, params.techniques);
    }
    line.add("size", fmt::format("{}x{}", params.settings.width, params.settings.height));
    addScene(line, request);
    if (params.showsReference) line.add("reference", ReferenceKind::Soft);
    addSoftness(line, request);
    addCamera(line, scene.scene(), params.viewpoint);
    line.addUnless(0.0, "time", params.time);
    line.add("exposure", exposure);
    addLights(line, request, scene.scene(), params.lights);
    addRenderingFlags(line, params.settings);
    return line.text;
}

}  // namespace

viewer::Document loadDocument(SceneRequest request, const std::optional<std::filesystem::path>& opened) {
    if (opened) {
        request = {.source = opened->string(),
                   .sky = request.sky,
                   .falloff = request.falloff,
                   .plateau = request.plateau,
                   .plateauAbsolute = request.plateauAbsolute,
                   .lightRadius = request.lightRadius,
                   .sunAngle = request.sunAngle,
                   .occlusionRadius = request.occlusionRadius,
                   .settings = request.settings,
                   .device = request.device};
    }
    request.orbit = request.target.has_value();
    Workload workload = makeWorkload(request);
    return {workload, std::bind_front(commandFor, request, workload.scene), request.namedViews};
}

}  // namespace raygauge::cli
