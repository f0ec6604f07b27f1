#include "io/gltf/hierarchy.hpp"

#include <cstdint>

#include "base/require.hpp"
#include "io/gltf/document.hpp"

namespace raygauge::gltf {
namespace {

using Parents = std::vector<std::optional<size_t>>;

std::string placeOf(const tinygltf::Model& model, size_t node) {
    return Element{"nodes", node, model.nodes[node].name}();
}

void requireNoCycle(const tinygltf::Model& model, const Parents& parents) {
    std::vector<std::optional<size_t>> reachedFrom(parents.size());
    for (size_t start = 0; start < parents.size(); ++start) {
        std::optional<size_t> node = start;
        for (; node && !reachedFrom[*node]; node = parents[*node]) reachedFrom[*node] = start;
        if (node && reachedFrom[*node] == start)
            refuse("{} is its own ancestor: the nodes form a cycle", placeOf(model, *node));
    }
}

Parents parentsOf(const tinygltf::Model& model) {
    Parents parents(model.nodes.size());
    for (size_t node = 0; node < parents.size(); ++node) {
        for (const int child : model.nodes[node].children) {
            std::optional<size_t>& parent = parents[static_cast<size_t>(child)];
            if (parent && parent != node) {
                refuse("{} is a child of both nodes[{}] and nodes[{}]; nodes must form trees, without a cycle",
                       placeOf(model, static_cast<size_t>(child)), *parent, node);
            }
            parent = node;
        }
    }
    requireNoCycle(model, parents);
    return parents;
}

const tinygltf::Scene& sceneNamed(const tinygltf::Model& model, const std::string& wanted) {
    for (const tinygltf::Scene& scene : model.scenes) {
        if (scene.name == wanted) return scene;
    }
    std::string known;
    for (size_t index = 0; index < model.scenes.size(); ++index) {
        if (std::to_string(index) == wanted) return model.scenes[index];
        const std::string& name = model.scenes[index].name;
        known += fmt::format("{}{}{}", index == 0 ? "" : ", ", index, name.empty() ? "" : fmt::format(" \"{}\"", name));
    }
    refuse("there is no scene \"{}\"; the file has {}", wanted, known.empty() ? "none" : known);
}

std::vector<int> rootsOf(const tinygltf::Model& model, const Parents& parents,
                         const std::optional<std::string>& scene) {
    if (scene) return sceneNamed(model, *scene).nodes;
    if (!model.scenes.empty()) return model.scenes[static_cast<size_t>(std::max(model.defaultScene, 0))].nodes;
    std::vector<int> roots;
    for (size_t node = 0; node < parents.size(); ++node) {
        if (!parents[node]) roots.push_back(static_cast<int>(node));
    }
    return roots;
}

/// Adds the node, after those of its ancestors that are not there yet.
void addWithAncestors(Hierarchy& hierarchy, const Parents& parents, size_t node, const std::vector<bool>& inScene) {
    std::vector<size_t> missing;
    for (std::optional<size_t> next = node; next && !hierarchy.entryOfNode[*next]; next = parents[*next]) {
        missing.push_back(*next);
    }
    for (; !missing.empty(); missing.pop_back()) {
        const size_t source = missing.back();
        const std::optional<size_t> parent = parents[source];
        hierarchy.entryOfNode[source] = static_cast<uint32_t>(hierarchy.entries.size());
        hierarchy.entries.push_back({.source = source,
                                     .parent = parent ? hierarchy.entryOfNode[*parent] : std::nullopt,
                                     .inScene = inScene[source]});
    }
}

void inheritVisibility(const tinygltf::Model& model, Hierarchy& hierarchy) {
    for (Hierarchy::Entry& entry : hierarchy.entries) {
        const Property visibility(model.nodes[entry.source].extensions, "KHR_node_visibility");
        entry.visible = visibility["visible"].flag(true) && (!entry.parent || hierarchy.entries[*entry.parent].visible);
    }
}

}  // namespace

Hierarchy hierarchyOf(const tinygltf::Model& model, const std::optional<std::string>& scene) {
    const Parents parents = parentsOf(model);
    std::vector<bool> inScene(parents.size());
    for (std::vector<int> pending = rootsOf(model, parents, scene); !pending.empty();) {
        const auto node = static_cast<size_t>(pending.back());
        pending.pop_back();
        if (inScene[node]) continue;
        inScene[node] = true;
        pending.insert(pending.end(), model.nodes[node].children.begin(), model.nodes[node].children.end());
    }

    Hierarchy hierarchy;
    hierarchy.entryOfNode.resize(parents.size());
    std::vector<bool> skinUsed(model.skins.size());
    for (size_t node = 0; node < parents.size(); ++node) {
        if (!inScene[node]) continue;
        addWithAncestors(hierarchy, parents, node, inScene);
        if (const int skin = model.nodes[node].skin; skin >= 0) skinUsed[static_cast<size_t>(skin)] = true;
    }
    for (size_t skin = 0; skin < skinUsed.size(); ++skin) {
        if (!skinUsed[skin]) continue;
        for (const int joint : model.skins[skin].joints)
            addWithAncestors(hierarchy, parents, static_cast<size_t>(joint), inScene);
    }
    inheritVisibility(model, hierarchy);
    return hierarchy;
}

}  // namespace raygauge::gltf
