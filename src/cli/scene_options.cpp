#include <fmt/core.h>

#include <algorithm>

#include "cli/scene_request.hpp"
#include "cli/values.hpp"
#include "raygauge/edit.hpp"
#include "raygauge/limits.hpp"

namespace raygauge::cli {
namespace {

void setSize(SceneRequest& request, std::string_view text) {
    const std::vector<std::string_view> sides = split(text, "xX,*×");
    if (sides.size() != 2) throw InputError(fmt::format("'{}' is not a size, such as 1920x1080", text));
    request.settings.width = parseCount(sides[0], 1, maxImageSide);
    request.settings.height = parseCount(sides[1], 1, maxImageSide);
    request.sizeGiven = true;
}

void setSky(SceneRequest& request, std::string_view text) {
    if (isColor(text)) {
        const glm::dvec3 color = parseTriple(text);
        if (std::min({color.r, color.g, color.b}) < 0) throw InputError("a colour has no negative parts");
    }
    request.sky = text;
}

/// A method or a backend stands for all its techniques.
std::vector<Technique> parseTechniques(std::string_view list) {
    std::vector<Technique> techniques;
    for (const std::string_view item : split(list)) {
        std::vector<Technique> named;
        std::ranges::copy_if(allTechniques, std::back_inserter(named), [&](Technique each) {
            return item == "all" || item == name(each.method) || item == name(each.backend);
        });
        if (named.empty()) named = {parseTechnique(item)};
        for (const Technique each : named) {
            if (std::ranges::count(techniques, each) == 0) techniques.push_back(each);
        }
    }
    if (techniques.empty()) throw InputError("name at least one technique");
    return techniques;
}

std::vector<Option> contentOptions(SceneRequest& request) {
    return {
        {"scene", "NAME|INDEX", "One of a glTF file's scenes", setText(request.gltfScene)},
        {"animation", "NAME|INDEX", "The animation that plays (the first)", setText(request.animation)},
        {"time", "SECONDS", "The moment in the animation (0)", setNumber(request.time, 0, 1e9)},
        {.name = "sky",
         .placeholder = "FILE|FOLDER|r,g,b",
         .help = "A panorama, a folder of six faces, or a colour",
         .set = std::bind_front(setSky, std::ref(request)),
         .namesFile = std::not_fn(isColor)},
        {.name = "mirror",
         .placeholder = "NODE",
         .help = "Turn this node into a perfect mirror; may be repeated",
         .set = [&](std::string_view node) { request.mirrors.emplace_back(node); },
         .repeats = true},
        {"triangles", "N", "builtin:mirror: the orbiting models' total",
         setCount(request.triangles, 1, limits::triangles)},
        fileOption("model", "FILE", "builtin:mirror: the model that orbits", request.model),
        fileOption("mirror-model", "FILE", "builtin:mirror: the mirror at the centre", request.mirrorModel),
    };
}

std::vector<Option> viewOptions(SceneRequest& request) {
    const auto setCamera = [&](std::string_view camera) {
        request.camera = camera;
        request.eye = request.target = std::nullopt;  // those of a config file; --eye and --target come later
    };
    return {
        {"size", "WxH", "Pixels (1920x1080, or 480x270 on a software driver)",
         std::bind_front(setSize, std::ref(request))},
        {"camera", "NAME|INDEX", "One of the scene's cameras (the first)", setCamera},
        {"eye", "x,y,z", "Put the camera here", [&](std::string_view text) { request.eye = parseTriple(text); }},
        {"target", "x,y,z", "Look at this point", [&](std::string_view text) { request.target = parseTriple(text); }},
        {"fov", "DEGREES", "The vertical field of view", setNumber(request.fovDegrees, 0.01, 179)},
        {"exposure", "EV", "Multiply radiance by 2^EV for PNG files (suits the scene)",
         setNumber(request.exposure, -100, 100)},
    };
}

std::vector<Option> lightOptions(SceneRequest& request) {
    Settings& settings = request.settings;
    return {
        wordOption<FalloffCurve>("falloff", "How a light fades within its range (the scene's, or gltf)",
                                 request.falloff),
        {"plateau", "ALPHA,BETA,GAMMA", "The plateau's knee, its value there and at the range (0.6,0.8,0.2)",
         [&](std::string_view text) { request.plateau = parseTriple(text); }},
        switchOption("plateau-absolute", "Read gamma as a level of irradiance", request.plateauAbsolute),
        {"light-range", "METRES", "A range for the lights that have none", setPositive(request.lightRange)},
        {"range-scale", "FACTOR", "Multiply every light's range (1)", setNumber(request.rangeScale, 1e-6, 1e6)},
        {"light-budget", "N", "The most shadow tests at a point (no limit)",
         setCount(settings.lightBudget, 1, maxLightBudget)},
        wordOption<LightCulling>("light-culling", "How the lights in reach are found (grid)", settings.lightCulling),
        {"scatter-lights", "N", "Add this many test lights", setCount(request.scatteredLights, 0, maxScatteredLights)},
    };
}

std::vector<Option> renderingOptions(Settings& settings) {
    return {
        {"samples", "N", "Samples a pixel (1)", setCount(settings.samples, 1, maxSamples)},
        {"bounces", "N", "The most reflections and refractions in a row (4)",
         setCount(settings.bounces, 0, maxBounces)},
        {"mirror-roughness", "R", "Surfaces this smooth reflect the scene (0.1)",
         setNumber(settings.mirrorRoughness, 0, 1)},
        wordOption<AlphaTest>("alpha-test", "Which rays honour cut-outs (exact)", settings.alphaTest),
        wordOption<Stage>("stage", "Where query and compute shade (suits the device)", settings.stage),
        wordOption<GBuffer>("gbuffer", "What the deferred raster pass writes (visibility)", settings.gbuffer),
        wordOption<Updates>("updates", "When shadow maps and cube maps are redrawn (changed)", settings.updates),
        {"shadow-memory", "MIB", "The shadow atlas's size (256)",
         setCount(settings.shadowMemoryMiB, 1, maxShadowMemoryMiB)},
        {"probes", "N", "The most cube maps (8)", setCount(settings.probes, 1, maxProbes)},
        {"probe-size", "TEXELS", "A cube map's side (256)", setCount(settings.probeSize, 1, maxProbeSize)},
        wordOption<CubeMapMode>("cubemap-mode", "How cube maps are drawn (tuned)", settings.cubeMapMode),
        wordOption<Reflections>("reflections", "What mirrors show under hybrid (rays)", settings.reflections),
    };
}

}  // namespace

std::vector<Option> deviceOptions(DeviceOptions& options) {
    const auto disable = [&](std::string_view list) {
        constexpr std::array backends{Backend::Pipeline, Backend::Query, Backend::OpenGl};
        const std::array words{name(backends[0]), name(backends[1]), name(backends[2])};
        for (const std::string_view item : split(list))
            options.disabled.push_back(backends.at(parseChoice(item, words)));
    };
    return {{"device", "NAME|INDEX", "Part of a name, or an index from `devices` (the best GPU)",
             setText(options.selector)},
            {"disable", "pipeline,query,opengl", "Behave as a device without these", disable},
            switchOption("validate", "Run the Vulkan validation layer", options.validation)};
}

void addSceneOptions(Command& command, SceneRequest& request, bool sceneRequired) {
    command.readsConfig = true;
    command.options.push_back({"SCENE", "", "A .gltf, .glb or .obj file, builtin:hall or builtin:mirror",
                               setText(request.source), sceneRequired});
    const auto add = [&](const char* group, std::vector<Option> options) {
        for (Option& option : options) {
            option.group = group;
            command.options.push_back(std::move(option));
        }
    };
    add("Scene", contentOptions(request));
    add("View", viewOptions(request));
    add("Lights", lightOptions(request));
    add("Rendering", renderingOptions(request.settings));
    add("Device", deviceOptions(request.device));
}

Option techniqueOption(Technique& technique) {
    return {"technique", "T", fmt::format("One of those that `devices` lists ({})", name(technique)),
            [&](std::string_view text) { technique = parseTechnique(text); }};
}

Option techniquesOption(std::vector<Technique>& techniques) {
    return {"techniques", "T,T", "Techniques, or whole methods or backends (all)",
            [&](std::string_view list) { techniques = parseTechniques(list); }};
}

Option pathOption(SceneRequest& request) {
    static constexpr std::array<std::string_view, 2> paths{"camera", "orbit"};
    return {"path", joined(paths, "|"), "Timed frames follow the camera, or circle its target (camera)",
            [&](std::string_view text) { request.orbit = parseChoice(text, paths) == 1; }};
}

Option framesOption(Schedule& schedule) {
    return {"frames", "N", "Timed frames for each (up to 200, to suit the device)",
            setCount(schedule.frames, 1, maxFrames)};
}

Option warmupOption(Schedule& schedule) {
    return {"warmup", "N", "Untimed frames first (20, or fewer where frames are slow)",
            setCount(schedule.warmup, 0, maxFrames)};
}

bool isBuiltin(std::string_view source) {
    return source.starts_with("builtin:");
}

bool isColor(std::string_view sky) {
    return sky.find(',') != std::string_view::npos &&
           sky.find_first_not_of("0123456789.,+-eE ") == std::string_view::npos;
}

}  // namespace raygauge::cli
