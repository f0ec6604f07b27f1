#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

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

/// Where the XDG base directory specification puts it. Empty if there is no such place.
std::filesystem::path cacheFolder() {
    for (const auto& [variable, below] : {std::pair{"XDG_CACHE_HOME", "raygauge"}, {"HOME", ".cache/raygauge"}}) {
        const char* folder = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): no other thread has started
        if (folder != nullptr && folder[0] == '/') return std::filesystem::path(folder) / below;
    }
    return {};
}

std::vector<Option> contentOptions(SceneRequest& request) {
    return {
        {"scene", "NAME|INDEX", "One of a glTF file's scenes", setText(request.gltfScene)},
        {"animation", "NAME|INDEX,...|all", "The animations that play together (the first)",
         setText(request.animation)},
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
    return {
        wordOption<FalloffCurve>("falloff", "How a light fades within its range (the scene's, or gltf)",
                                 request.falloff),
        {"plateau", "ALPHA,BETA,GAMMA", "The plateau's knee, its value there and at the range (0.6,0.8,0.2)",
         [&](std::string_view text) { request.plateau = parseTriple(text); }},
        switchOption("plateau-absolute", "Read gamma as a level of irradiance", request.plateauAbsolute),
        {"light-range", "METRES", "A range for the lights that have none", setPositive(request.lightRange)},
        {"range-scale", "FACTOR", "Multiply every light's range (1)", setNumber(request.rangeScale, 1e-6, 1e6)},
        {"scatter-lights", "N", "Add this many test lights", setCount(request.scatteredLights, 0, maxScatteredLights)},
        {"light-radius", "METRES", "For soft shadows: of the lights without extras.radius (0.1)",
         setNumber(request.lightRadius, 0, limits::magnitude)},
        {"sun-angle", "DEGREES", "For soft shadows: a directional light's width (0.53)",
         setNumber(request.sunAngle, 0, maxSunAngle)},
        {"occlusion-radius", "METRES|inf", "For occlusion: what is this near hides the sky (1)",
         setNumber(request.occlusionRadius, 0, HUGE_VAL)},
    };
}

Option flagFor(const OptionRow& row, SceneRequest& request) {
    Option flag{std::string(row.name), placeholderOf(row), fmt::format("{} ({})", row.help, row.format(row.get({}))),
                [&](std::string_view text) {
                    row.set(request.settings, row.parse(text));
                    if (std::ranges::count(request.givenFlags, &row) == 0) request.givenFlags.push_back(&row);
                }};
    // `auto`, `1` and `1/2` are the viewer's, which has an option of this name too.
    if (row.name == "render-scale")
        flag.takesSharedValue = [](std::string_view text) { return text.find('.') != std::string_view::npos; };
    return flag;
}

std::vector<Option> tableOptions(OptionKind kind, SceneRequest& request) {
    std::vector<Option> options;
    for (const OptionRow& row : flagOptions()) {
        if (row.kind == kind) options.push_back(flagFor(row, request));
    }
    return options;
}

}  // namespace

std::vector<Option> deviceOptions(DeviceOptions& options) {
    options.cacheFolder = cacheFolder();
    const auto limitMemory = [&](std::string_view text) {
        options.memoryLimitBytes = uint64_t{parseCount(text, 1, 1U << 24U)} << 20U;
    };
    const auto disable = [&](std::string_view list) {
        constexpr std::array backends{Backend::Pipeline, Backend::Query, Backend::OpenGl};
        std::vector words{name(backends[0]), name(backends[1]), name(backends[2])};
        words.insert(words.end(), wordsOf<DeviceFeature>.begin(), wordsOf<DeviceFeature>.end());
        for (const std::string_view item : split(list)) {
            const size_t choice = parseChoice(item, words);
            if (choice < backends.size()) {
                options.disabled.push_back(backends.at(choice));
            } else {
                options.disabledFeatures.push_back(static_cast<DeviceFeature>(choice - backends.size()));
            }
        }
    };
    return {
        {"device", "NAME|INDEX", "Part of a name, or an index from `devices` (the best GPU)",
         setText(options.selector)},
        {"disable", "FEATURE,...",
         "Behave as a device without these: pipeline, query, opengl, vulkan1.2, and others in docs/phones.md", disable},
        {"memory-limit", "MIB", "Behave as a device with no more memory than this", limitMemory},
        switchOption("validate", "Run the Vulkan validation layer", options.validation)};
}

void addSceneOptions(Command& command, SceneRequest& request, bool sceneRequired) {
    command.namedTechniques = &request.namedTechniques;
    command.namedViews = &request.namedViews;
    command.options.push_back({"SCENE", "", "A .gltf, .glb or .obj file, builtin:hall, builtin:arena or builtin:mirror",
                               setText(request.source), sceneRequired});
    const auto add = [&](const char* group, std::vector<Option> options) {
        for (Option& option : options) {
            // A command's own option of the same name takes its place.
            if (std::ranges::count(command.options, option.name, &Option::name) > 0) continue;
            option.group = group;
            command.options.push_back(std::move(option));
        }
    };
    add("Scene", contentOptions(request));
    add("View", viewOptions(request));
    add("View", tableOptions(OptionKind::View, request));
    add("Lights", lightOptions(request));
    add("Rendering", tableOptions(OptionKind::Rendering, request));
    add("Device", deviceOptions(request.device));
}

void addReferenceOptions(Command& command, SceneRequest& request, std::string help) {
    ReferenceOptions& reference = request.reference;
    if (help.empty()) help = fmt::format("Soft adds penumbrae, gloss and sky occlusion ({})", word(reference.kind));
    command.options.push_back(
        noting(request.referenceGiven, wordOption<ReferenceKind>("reference", std::move(help), reference.kind)));
    command.options.push_back({"reference-samples", "N", "The soft reference's samples a pixel (until it converges)",
                               setCount(reference.samples, 2, maxReferenceSamples)});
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
