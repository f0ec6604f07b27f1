#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace raygauge::obj {

struct MtlMap {
    std::string file;
    glm::vec2 offset{0.0F};
    glm::vec2 scale{1.0F};
    float bumpStrength = 1.0F;
    bool clamp = false;
};

/// A material as an MTL file states it.
struct MtlMaterial {
    std::filesystem::path library;
    bool fromBlender = false;  ///< Its exporter stores a PBR material in these fields, in a way that can be undone.
    int illum = 2;
    std::optional<glm::vec3> kd;
    glm::vec3 ka{0.0F};
    glm::vec3 ks{0.0F};
    glm::vec3 ke{0.0F};
    glm::vec3 tf{1.0F};
    float ns = 10.0F;
    float ni = 1.5F;
    std::optional<float> d;
    std::optional<float> tr;
    std::optional<float> pr;
    std::optional<float> pm;
    std::map<std::string, MtlMap, std::less<>> maps;  ///< By keyword, in lower case and without "map_".
};

using MtlLibrary = std::map<std::string, MtlMaterial, std::less<>>;

/// Adds the file's materials to the library.
void parseMtl(std::string_view text, const std::filesystem::path& file, MtlLibrary& library);

}  // namespace raygauge::obj
