#include "raygauge/edit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <numeric>

#include "base/text.hpp"
#include "raygauge/error.hpp"

namespace raygauge {
namespace {

constexpr size_t mostNamesListed = 12;

/// The names, with their indices if `numbered`, for an error message.
template <typename Named, typename Predicate>
std::string listNames(const std::vector<Named>& items, bool numbered, const Predicate& wanted) {
    std::string text;
    size_t listed = 0;
    for (size_t index = 0; index < items.size(); ++index) {
        if (!wanted(items[index])) continue;
        if (listed++ == mostNamesListed) return text + ", ...";
        if (!text.empty()) text += ", ";
        text +=
            numbered ? fmt::format("{} \"{}\"", index, items[index].name) : fmt::format("\"{}\"", items[index].name);
    }
    return text.empty() ? "none" : text;
}

void giveMirrorMaterial(Scene& scene, Mesh& mesh) {
    for (Primitive& primitive : mesh.primitives) {
        const bool doubleSided = scene.materials[primitive.material].doubleSided;
        primitive.material = static_cast<uint32_t>(scene.materials.size());
        primitive.colors.clear();
        scene.materials.push_back({.name = "mirror", .metallic = 1.0F, .roughness = 0.0F, .doubleSided = doubleSided});
    }
}

std::optional<uint32_t> findAnimation(const Scene& scene, std::string_view nameOrIndex) {
    const auto named = std::ranges::find(scene.animations, nameOrIndex, &Animation::name);
    if (named != scene.animations.end()) return static_cast<uint32_t>(named - scene.animations.begin());
    uint32_t index = 0;
    const char* end = std::to_address(nameOrIndex.end());
    const auto [stop, error] = std::from_chars(std::to_address(nameOrIndex.begin()), end, index);
    if (error != std::errc() || stop != end || index >= scene.animations.size()) return std::nullopt;
    return index;
}

[[noreturn]] void refuseAnimation(const Scene& scene, std::string_view nameOrIndex) {
    throw InputError(fmt::format("there is no animation \"{}\"; the scene has: {}", nameOrIndex,
                                 listNames(scene.animations, true, [](const Animation&) { return true; })));
}

std::vector<uint32_t> selectedAnimations(const Scene& scene, std::string_view selection) {
    if (const std::optional<uint32_t> single = findAnimation(scene, selection)) return {*single};
    std::vector<uint32_t> selected;
    if (selection == "all") {
        selected.resize(scene.animations.size());
        std::iota(selected.begin(), selected.end(), 0U);
        return selected;
    }
    for (const std::string_view item : split(selection)) {
        const std::optional<uint32_t> index = findAnimation(scene, item);
        if (!index) refuseAnimation(scene, item);
        selected.push_back(*index);
    }
    if (selected.empty()) refuseAnimation(scene, selection);
    return selected;
}

}  // namespace

void makeMirror(Scene& scene, std::string_view nodeName) {
    std::vector<bool> chosen(scene.nodes.size());
    std::vector<bool> shownElsewhere(scene.meshes.size());
    std::map<uint32_t, std::vector<Node*>> chosenByMesh;
    for (size_t index = 0; index < scene.nodes.size(); ++index) {
        Node& node = scene.nodes[index];
        chosen[index] = (!node.name.empty() && node.name == nodeName) || (node.parent && chosen[*node.parent]);
        if (!node.mesh) continue;
        if (chosen[index]) {
            chosenByMesh[*node.mesh].push_back(&node);
        } else {
            shownElsewhere[*node.mesh] = true;
        }
    }
    if (chosenByMesh.empty()) {
        const auto isCandidate = [](const Node& node) { return node.mesh && !node.name.empty(); };
        throw InputError(fmt::format("no node named \"{}\" shows a mesh; named nodes that do: {}", nodeName,
                                     listNames(scene.nodes, false, isCandidate)));
    }
    for (const auto& [mesh, nodes] : chosenByMesh) {
        const uint32_t mirror = shownElsewhere[mesh] ? static_cast<uint32_t>(scene.meshes.size()) : mesh;
        if (mirror != mesh) scene.meshes.push_back(scene.meshes[mesh]);
        giveMirrorMaterial(scene, scene.meshes[mirror]);
        for (Node* node : nodes) node->mesh = mirror;
    }
}

void limitLightRange(Scene& scene, float range) {
    if (!std::isfinite(range) || range <= 0.0F) {
        throw InputError(fmt::format("the light range is {}; it must be finite and above 0", range));
    }
    for (Light& light : scene.lights) {
        if (light.type != LightType::Directional && !light.range) light.range = range;
    }
}

void selectAnimation(Scene& scene, std::string_view selection) {
    const std::vector<uint32_t> selected = selectedAnimations(scene, selection);
    if (selected.empty()) return;
    scene.activeAnimation = selected.front();
    scene.extraAnimations.assign(selected.begin() + 1, selected.end());
}

}  // namespace raygauge
