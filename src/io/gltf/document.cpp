#include "io/gltf/document.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "base/require.hpp"
#include "base/text.hpp"
#include "io/gltf/conform.hpp"
#include "io/gltf/falloff_extras.hpp"
#include "io/gltf/schema.hpp"
#include "raygauge/limits.hpp"

namespace raygauge::gltf {
namespace {

std::set<std::string> unsupportedAmong(const Json& root, const char* list) {
    std::set<std::string> names;
    for (const Json& name : root.value(list, Json::array())) {
        if (name.is_string() && !isSupported(name.get<std::string>())) names.insert(name.get<std::string>());
    }
    return names;
}

std::string listed(const std::set<std::string>& names) {
    return joined(std::vector<std::string_view>(names.begin(), names.end()), ", ");
}

std::set<std::string> ignoredExtensions(const Json& root, const Warn& warn) {
    const std::set<std::string> required = unsupportedAmong(root, "extensionsRequired");
    require(required.empty(), "extensionsRequired: Raygauge does not support {}", listed(required));
    std::set<std::string> ignored = unsupportedAmong(root, "extensionsUsed");
    if (!ignored.empty()) warn("these extensions are not supported, and are ignored: " + listed(ignored));
    return ignored;
}

/// The rules that tie one member to another, which the schema cannot state.
void checkDependentMembers(Json& root) {
    for (size_t index = 0; const Json& camera : root["cameras"]) {
        const auto type = camera["type"].get<std::string>();
        require(camera.contains(type), "cameras[{}] has no \"{}\"", index++, type);
    }
    for (size_t index = 0; const Json& view : root["bufferViews"]) {
        require(view.value("byteStride", 0) % 4 == 0, "bufferViews[{}].byteStride is not a multiple of 4", index++);
    }
    Json& lights = root["extensions"]["KHR_lights_punctual"]["lights"];
    requireAtMost(lights.size(), limits::lights, "lights");
    for (Json& light : lights) light.emplace("spot", Json::object());
}

std::optional<std::string> takeUri(Json& element) {
    if (!element.contains("uri")) return std::nullopt;
    return std::move(element["uri"].get_ref<std::string&>());
}

/// tinygltf would read every file and image, used or not, and refuses the empty buffer of a meshopt file.
void takeSources(Json& root, Document& document) {
    for (Json& buffer : root["buffers"]) {
        document.buffers.push_back({.uri = takeUri(buffer), .byteLength = buffer["byteLength"].get<size_t>()});
    }
    for (Json& image : root["images"]) {
        ImageSource& source = document.images.emplace_back(ImageSource{.uri = takeUri(image).value_or("")});
        if (image.contains("bufferView")) source.bufferView = image["bufferView"].get<size_t>();
    }
    root.erase("buffers");
    root.erase("images");
}

// Extras may be any JSON value, and only an object can give a light its radius.
void dropLightExtrasOfOtherTypes(Json& root) {
    const Json::json_pointer lights("/extensions/KHR_lights_punctual/lights");
    if (!root.contains(lights)) return;
    for (Json& light : root[lights]) {
        if (light.contains("extras") && !light["extras"].is_object()) light.erase("extras");
    }
}

std::string prepareForTinygltf(std::string_view json, Document& document, const Warn& warn) {
    Json root = parseDescription(json);
    std::ranges::copy(ignoredExtensions(root, warn), std::back_inserter(document.ignoredExtensions));
    document.falloff = readFalloff(root);
    dropLightExtrasOfOtherTypes(root);
    conform(root);
    requireAtMost(root["nodes"].size(), limits::nodes, "nodes");
    checkDependentMembers(root);
    takeSources(root, document);
    return root.dump();
}

}  // namespace

Document readDocument(std::string_view json, const Warn& warn) {
    Document document;
    const std::string prepared = prepareForTinygltf(json, document, warn);
    std::string error;
    std::string ignored;
    const bool parsed =
        tinygltf::TinyGLTF().LoadASCIIFromString(&document.model, &error, &ignored, prepared.data(),
                                                 static_cast<unsigned>(prepared.size()), "", tinygltf::NO_REQUIRE);
    require(parsed, "{}", error.substr(0, error.find('\n')));
    return document;
}

}  // namespace raygauge::gltf
