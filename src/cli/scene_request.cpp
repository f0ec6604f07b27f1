#include "cli/scene_request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <thread>

#include "cli/bvh_cache.hpp"
#include "cli/console.hpp"
#include "cli/values.hpp"
#include "measure/heat.hpp"
#include "measure/reference_race.hpp"
#include "raygauge/builtin.hpp"
#include "raygauge/edit.hpp"
#include "raygauge/files.hpp"

namespace raygauge::cli {
namespace {

std::optional<Scene> optionalModel(const std::filesystem::path& file) {
    if (file.empty()) return std::nullopt;
    return loadScene(file, {.warn = printWarning});
}

Scene sourceScene(const SceneRequest& request) {
    if (request.gltfScene && isBuiltin(request.source))
        throw InputError("--scene picks among the scenes of a glTF file");
    if (request.source == "builtin:mirror") {
        return mirrorScene({request.triangles, optionalModel(request.model), optionalModel(request.mirrorModel)});
    }
    if (request.triangles || !request.model.empty() || !request.mirrorModel.empty()) {
        throw InputError("--triangles, --model and --mirror-model belong to builtin:mirror");
    }
    if (request.source == "builtin:hall") return hallScene();
    if (request.source == "builtin:arena") return arenaScene();
    if (isBuiltin(request.source)) {
        throw InputError(
            fmt::format("there is no {}; choose builtin:hall, builtin:arena or builtin:mirror", request.source));
    }
    return loadScene(request.source, {request.gltfScene, printWarning});
}

void applyFalloff(const SceneRequest& request, Falloff& falloff) {
    const bool shaped = request.plateau || request.plateauAbsolute;
    if (shaped && falloff.curve == FalloffCurve::Gltf) falloff.curve = FalloffCurve::Plateau;
    falloff.curve = request.falloff.value_or(falloff.curve);
    if (shaped && falloff.curve == FalloffCurve::Gltf) printWarning("--falloff gltf has no plateau to shape");
    if (request.plateau) {
        falloff.alpha = request.plateau->x;
        falloff.beta = request.plateau->y;
        falloff.gamma = request.plateau->z;
    }
    if (request.plateauAbsolute) falloff.absoluteGamma = true;
    validate(falloff);
}

void warnOfLightsWithoutRange(const Scene& scene) {
    const auto count = std::ranges::count_if(
        scene.lights, [](const Light& light) { return light.type != LightType::Directional && !light.range; });
    if (scene.falloff.curve == FalloffCurve::Gltf || count == 0) return;
    printWarning(
        fmt::format("the plateau needs a range, so the lights without one ({} of {}) keep the inverse square; "
                    "--light-range gives them one",
                    count, scene.lights.size()));
}

/// File names go in without their folders, so that runs on two machines compare.
std::vector<Field> notes(const SceneRequest& request) {
    const auto optional = [](const std::optional<std::string>& text) { return text ? Value(*text) : Value(); };
    const auto fileName = [](const std::filesystem::path& file) {
        return file.empty() ? Value() : Value((file.has_filename() ? file : file.parent_path()).filename().string());
    };
    const std::vector<std::string_view> mirrors(request.mirrors.begin(), request.mirrors.end());
    return {{"scene", optional(request.gltfScene)},
            {"animation", optional(request.animation)},
            {"camera", optional(request.camera)},
            {"sky", fileName(request.sky.value_or(""))},
            {"mirror", mirrors.empty() ? Value() : Value(joined(mirrors, ","))},
            {"model", fileName(request.model)},
            {"mirror_model", fileName(request.mirrorModel)},
            {"light_range", request.lightRange ? Value(*request.lightRange) : Value()},
            {"range_scale", request.rangeScale},
            {"scatter_lights", int64_t{request.scatteredLights.value_or(0)}},
            {"validate", request.device.validation}};
}

std::vector<std::string> lightEdits(const SceneRequest& request) {
    std::vector<std::string> edits;
    if (request.falloff) edits.push_back("--falloff " + word(*request.falloff));
    if (const auto shape = request.plateau)
        edits.push_back(fmt::format("--plateau {},{},{}", shape->x, shape->y, shape->z));
    if (request.plateauAbsolute) edits.emplace_back("--plateau-absolute");
    if (request.lightRange) edits.push_back(fmt::format("--light-range {}", *request.lightRange));
    if (request.rangeScale != 1) edits.push_back(fmt::format("--range-scale {}", request.rangeScale));
    if (request.scatteredLights > 0U) edits.push_back(fmt::format("--scatter-lights {}", *request.scatteredLights));
    return edits;
}

DeviceOptions warningOptions(const SceneRequest& request) {
    DeviceOptions options = request.device;
    options.warn = options.validation ? printValidationMessage : printWarning;
    return options;
}

}  // namespace

Scene makeScene(const SceneRequest& request) {
    Scene scene = sourceScene(request);
    if (request.animation) selectAnimation(scene, *request.animation);
    for (const std::string& node : request.mirrors) makeMirror(scene, node);
    if (request.sky) scene.sky = isColor(*request.sky) ? UniformSky{parseTriple(*request.sky)} : loadSky(*request.sky);
    applyFalloff(request, scene.falloff);
    if (request.lightRange) limitLightRange(scene, static_cast<float>(*request.lightRange));
    if (request.scatteredLights > 0U) scatterLights(scene, *request.scatteredLights);
    for (Light& light : scene.lights) {
        if (light.range) *light.range *= request.rangeScale;
    }
    Softness& softness = scene.softness;
    softness = {request.lightRadius.value_or(softness.lightRadius), request.sunAngle.value_or(softness.sunAngle),
                request.occlusionRadius.value_or(softness.occlusionRadius)};
    warnOfLightsWithoutRange(scene);
    return scene;
}

uint32_t findCamera(const Scene& scene, const std::string& wanted) {
    const std::vector<uint32_t> nodes = cameraNodes(scene);
    const auto cameraName = [&](uint32_t node) { return scene.cameras[*scene.nodes[node].camera].name; };
    for (const uint32_t node : nodes) {
        if (scene.nodes[node].name == wanted || cameraName(node) == wanted) return node;
    }
    std::string known;
    for (size_t index = 0; index < nodes.size(); ++index) {
        if (std::to_string(index) == wanted) return nodes[index];
        const std::string& nodeName = scene.nodes[nodes[index]].name;
        known += fmt::format("{}{} \"{}\"", index > 0 ? ", " : "", index,
                             nodeName.empty() ? cameraName(nodes[index]) : nodeName);
    }
    throw InputError(
        fmt::format("{} has no camera \"{}\"; it has {}", scene.name, wanted, known.empty() ? "none" : known));
}

Shot makeShot(const SceneRequest& request, const Scene& scene) {
    if (request.camera) return makeShot(request, scene, findCamera(scene, *request.camera));
    const std::vector<uint32_t> cameras = cameraNodes(scene);
    return makeShot(request, scene, cameras.empty() ? std::nullopt : std::optional(cameras.front()));
}

Shot makeShot(const SceneRequest& request, const Scene& scene, std::optional<uint32_t> cameraNode) {
    const Pose pose(scene, request.time);
    Shot shot{.time = request.time};
    shot.cameraNode = cameraNode;
    if (shot.cameraNode) {
        shot.view = viewFromNode(pose, *shot.cameraNode);
    } else {
        // Framed at one moment, so that what moves is seen to move from one --time to the next.
        shot.view =
            defaultView(typicalPose(scene), static_cast<double>(request.settings.width) / request.settings.height);
    }
    if (request.eye || request.target) {
        const Bounds bounds = worldBounds(pose);
        const auto nearPlane = static_cast<float>(std::min(0.01, 1e-4 * glm::distance(bounds.min, bounds.max)));
        const Camera lens = request.camera ? shot.view.camera : Camera{.nearPlane = nearPlane};
        shot.view = lookAt(request.eye.value_or(shot.view.worldFromCamera[3]),
                           request.target.value_or((bounds.min + bounds.max) / 2.0), lens);
        shot.cameraNode.reset();
    }
    shot.framesScene = request.eye ? !request.target : !cameraNode;
    if (request.fovDegrees)
        shot.view.camera.projection = Perspective{static_cast<float>(glm::radians(*request.fovDegrees))};
    if (request.orbit) shot.orbitPivot = request.target ? *request.target : orbitPivot(pose, shot.view);
    return shot;
}

Device openDevice(const SceneRequest& request) {
    return Device(warningOptions(request));
}

Settings settingsFor(const SceneRequest& request, const DeviceInfo& device) {
    Settings settings = request.settings;
    if (!request.sizeGiven && device.software) {
        settings.width = 480;
        settings.height = 270;
    }
    return settings;
}

Workload makeWorkload(const SceneRequest& request) {
    Scene scene = makeScene(request);
    const Shot shot = makeShot(request, scene);
    const bool addsSun = std::holds_alternative<AutomaticSky>(scene.sky) && lightCount(scene) == 0;
    std::optional<std::launch> cachedBvh = request.cachedBvh;
    if (!cachedBvh && !request.on.includesLocal()) cachedBvh = std::launch::deferred;  // no runner times its building
    return {cachedBvh ? prepareWithCachedBvh(std::move(scene), request.device.cacheFolder, *cachedBvh)
                      : PreparedScene(std::move(scene)),
            request.settings,
            shot,
            request.exposure,
            notes(request),
            lightEdits(request),
            request.reference,
            addsSun};
}

namespace {

void warnOfIdleSoftOptions(const SceneRequest& request, std::span<const Candidate> techniques) {
    if (request.reference.kind == ReferenceKind::Soft) return;
    const auto anyHas = [&](const auto& holds) {
        return holds(request.settings) || std::ranges::any_of(techniques, [&](const Candidate& technique) {
                   return holds(technique.applyTo(request.settings));
               });
    };
    const bool softens =
        anyHas([](const Settings& each) { return each.shadowSamples > 0 || each.shadowFilter == ShadowFilter::Pcss; });
    const bool occludes = anyHas([](const Settings& each) { return each.occlusion != Occlusion::Off; });
    for (const auto& [flag, idle] : {std::pair{"light-radius", request.lightRadius && !softens},
                                     {"sun-angle", request.sunAngle && !softens},
                                     {"occlusion-radius", request.occlusionRadius && !occludes},
                                     {"reference-samples", request.reference.samples.has_value()}}) {
        if (idle)
            printWarning(fmt::format("--{} reaches none of this command's techniques, nor the sharp reference", flag));
    }
}

}  // namespace

Session openSession(const SceneRequest& request, std::span<const Candidate> techniques) {
    warnOfIdleSoftOptions(request, techniques);
    SharedWorkload unshared;
    TargetContext desk{.workload = &unshared};
    TargetContext& context = request.context != nullptr ? *request.context : desk;
    // Another machine is called only once the input is known to be good, since it may take long to answer.
    std::future<Bench> opening = std::async(context.machine ? std::launch::deferred : std::launch::async,
                                            &TargetContext::open, &context, warningOptions(request));
    Workload workload = context.workload->get([&] { return makeWorkload(request); });
    Bench bench = opening.get();
    workload.settings = settingsFor(request, bench.device);
    return {std::move(bench), std::move(workload)};
}

Bench timingBench(const SceneRequest& request, const Session& session) {
    Bench bench = consoleBench(session.bench);
    waitWhenHot(bench, request.on.coolDownSeconds, [] { std::this_thread::sleep_for(std::chrono::seconds(1)); });
    if (!request.context->deskIsFree) return bench;
    bench.openFallback = [folder = request.device.cacheFolder] { return benchOn(Device({.cacheFolder = folder})); };
    if (request.reference.kind != ReferenceKind::Soft) return bench;
    try {
        const Bench desk = bench.openFallback();
        if (drawsReferenceFaster(desk, bench, session.workload)) bench.referenceBench = std::make_shared<Bench>(desk);
    } catch (const DeviceError&) {  // NOLINT(bugprone-empty-catch): the desk needs no GPU of its own
    }
    return bench;
}

}  // namespace raygauge::cli
