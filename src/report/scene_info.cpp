#include "report/scene_info.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/printable.hpp"
#include "measure/views/merge_views.hpp"
#include "measure/words.hpp"
#include "raygauge/tune.hpp"
#include "report/formats.hpp"
#include "report/json.hpp"

namespace raygauge {
namespace {

constexpr std::array lightTypes{"point", "spot", "directional"};
constexpr std::array alphaModes{"opaque", "mask", "blend"};

double secondsOf(const Animation& animation) {
    float seconds = 0.0F;
    for (const Channel& channel : animation.channels) {
        if (!channel.times.empty()) seconds = std::max(seconds, channel.times.back());
    }
    return seconds;
}

/// As --eye takes it.
std::string typed(const glm::dvec3& point) {
    return fmt::format("{},{},{}", point.x, point.y, point.z);
}

/// The count, and the first few.
std::string countAndNames(std::vector<std::string> names) {
    constexpr size_t mostNames = 12;
    const size_t count = names.size();
    if (count == 0) return "none";
    if (count > mostNames) {
        names.resize(mostNames);
        names.push_back(fmt::format("{} more", count - mostNames));
    }
    return fmt::format("{}: {}", count, listInWords(names));
}

std::string lightsInWords(const Scene& scene) {
    std::vector<std::string> kinds;
    for (size_t type = 0; type < lightTypes.size(); ++type) {
        const auto count = std::ranges::count_if(scene.nodes, [&](const Node& node) {
            return node.light && static_cast<size_t>(scene.lights[*node.light].type) == type;
        });
        if (count > 0) kinds.push_back(fmt::format("{} {}", count, lightTypes.at(type)));
    }
    return kinds.empty() ? "none, so a sun will be added unless --sky is given" : listInWords(kinds);
}

std::string materialsInWords(const Scene& scene) {
    const SceneTraits traits = traitsOf(scene);
    std::vector<std::string> kinds;
    if (traits.leastRoughness <= Settings().mirrorRoughness) kinds.emplace_back("mirrors");
    if (traits.seeThrough) kinds.emplace_back("see-through surfaces");
    if (traits.cutOuts) kinds.emplace_back("cut-outs");
    return std::to_string(scene.materials.size()) + (kinds.empty() ? "" : ", with " + listInWords(kinds));
}

Json camerasJson(const Pose& pose) {
    Json list = Json::array();
    for (const uint32_t node : cameraNodes(pose.scene())) {
        const ReportedView view = describeView(cameraName(pose.scene(), node), viewFromNode(pose, node));
        list.push_back({{"name", view.name},
                        {"eye", vectorJson(view.eye)},
                        {"direction", vectorJson(view.direction)},
                        {"fov", view.fov ? Json(*view.fov) : Json()}});
    }
    return list;
}

Json lightsJson(const Pose& pose) {
    Json list = Json::array();
    for (uint32_t node = 0; node < pose.scene().nodes.size(); ++node) {
        const std::optional<uint32_t>& index = pose.scene().nodes[node].light;
        if (!index) continue;
        const Light& light = pose.lights()[*index];
        list.push_back({{"name", light.name},
                        {"type", lightTypes.at(static_cast<size_t>(light.type))},
                        {"position", vectorJson(pose.worldFromNode(node)[3])},
                        {"intensity", light.intensity},
                        {"range", light.range ? Json(*light.range) : Json()}});
    }
    return list;
}

}  // namespace

std::string toText(const SceneInfo& info) {
    const Scene& scene = info.scene;
    const Bounds bounds = worldBounds(typicalPose(scene));
    const glm::dvec3 size = bounds.max - bounds.min;
    std::vector<std::string> cameras;
    for (const uint32_t node : cameraNodes(scene)) cameras.push_back(cameraName(scene, node));
    std::vector<std::string> animations;
    animations.reserve(scene.animations.size());
    for (const Animation& each : scene.animations) {
        animations.push_back(fmt::format(
            "{} ({:.3g} s)", each.name.empty() ? std::to_string(animations.size()) : each.name, secondsOf(each)));
    }

    std::string text = printable(scene.name) + "\n\n";
    const auto addLine = [&](std::string_view topic, std::string_view words) {
        text += fmt::format("{:<20}{}\n", topic, printable(words));
    };
    addLine("bounds",
            fmt::format("{:.4g} x {:.4g} x {:.4g}, from {:.4g},{:.4g},{:.4g} to {:.4g},{:.4g},{:.4g}", size.x, size.y,
                        size.z, bounds.min.x, bounds.min.y, bounds.min.z, bounds.max.x, bounds.max.y, bounds.max.z));
    addLine("triangles", std::to_string(triangleCount(scene)));
    addLine("cameras", countAndNames(cameras));
    addLine("lights", lightsInWords(scene));
    addLine("materials", materialsInWords(scene));
    addLine("animations", countAndNames(animations));
    addLine("ignored extensions", countAndNames(info.ignoredExtensions));
    text += "\nThe views of --views auto:\n";
    for (const NamedView& view : info.views)
        addLine(view.name, fmt::format("--eye {} --target {} --fov {}", typed(view.eye), typed(view.target), view.fov));
    return text;
}

std::string toJson(const SceneInfo& info) {
    const Scene& scene = info.scene;
    const Pose pose = typicalPose(scene);
    const Bounds bounds = worldBounds(pose);
    Json json{{"schema", reportSchema},
              {"name", scene.name},
              {"bounds", {{"min", vectorJson(bounds.min)}, {"max", vectorJson(bounds.max)}}},
              {"triangles", triangleCount(scene)},
              {"cameras", camerasJson(pose)},
              {"lights", lightsJson(pose)},
              {"materials", Json::array()},
              {"animations", Json::array()},
              {"ignored_extensions", info.ignoredExtensions},
              {"views", Json::array()}};
    for (const Material& material : scene.materials) {
        json["materials"].push_back({{"name", material.name},
                                     {"metallic", material.metallic},
                                     {"roughness", material.roughness},
                                     {"transmission", material.transmission},
                                     {"alpha_mode", alphaModes.at(static_cast<size_t>(material.alphaMode))}});
    }
    for (const Animation& each : scene.animations)
        json["animations"].push_back({{"name", each.name}, {"seconds", secondsOf(each)}});
    for (const NamedView& view : info.views) {
        json["views"].push_back({{"name", view.name},
                                 {"eye", vectorJson(view.eye)},
                                 {"target", vectorJson(view.target)},
                                 {"fov", view.fov}});
    }
    return dump(json);
}

}  // namespace raygauge
