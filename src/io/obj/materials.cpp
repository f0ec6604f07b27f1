#include "io/obj/materials.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "base/require.hpp"
#include "io/codecs.hpp"
#include "io/disk.hpp"
#include "io/image_queue.hpp"
#include "io/obj/maps.hpp"
#include "io/obj/pbr.hpp"
#include "io/obj/statements.hpp"

namespace raygauge::obj {
namespace {

namespace fs = std::filesystem;

struct Libraries {
    MtlLibrary materials;
    bool complete = true;
};

/// One mtllib names a file with spaces in it, or several files.
std::vector<std::string> namesIn(const std::string& arguments, const fs::path& folder, FileFinder& finder) {
    std::vector<std::string> names;
    for (Words words(arguments); !words.done();) names.emplace_back(words.next());
    const bool several = std::ranges::all_of(names, [](const auto& name) { return extensionOf(name) == ".mtl"; });
    if (several && !finder.find(folder, arguments)) return names;
    return {arguments.starts_with('"') ? arguments.substr(1, arguments.rfind('"') - 1) : arguments};
}

Libraries readLibraries(const Geometry& geometry, const fs::path& file, FileFinder& finder, const Warn& warn) {
    Libraries libraries;
    std::set<fs::path> read;
    const auto add = [&](const std::optional<fs::path>& library) {
        if (library && read.insert(*library).second) {
            MtlLibrary materials;
            within(library->filename().string(), [&] { parseMtl(readFile(*library), *library, materials); });
            libraries.materials.merge(materials);  // the first library with a name has the say
        }
        return library.has_value();
    };
    const fs::path folder = file.parent_path();
    const std::string namesake = file.stem().string() + ".mtl";  // for when both files were renamed after export
    std::set<std::string_view> seen{""};
    for (const std::string& arguments : geometry.libraries) {
        if (!seen.insert(arguments).second) continue;
        for (const std::string& name : within("mtllib", [&] { return namesIn(arguments, folder, finder); })) {
            if (add(within("mtllib", [&] { return finder.find(folder, name); }))) continue;
            const bool replaced = add(finder.find(folder, namesake));
            warn(
                fmt::format("{} is missing, so {}", name, replaced ? namesake + " is used" : "its materials are grey"));
            if (!replaced) libraries.complete = false;
        }
    }
    if (read.empty()) add(finder.find(folder, namesake));
    return libraries;
}

/// Gives materials their textures, queueing each image file and each derived image once.
class Textures {
public:
    Textures(FileFinder& finder, const Warn& warn) : finder_(&finder), warn_(&warn) {}

    void addTo(const MtlMaterial& mtl, Material& material) {
        if (material.transmission == 0.0F) material.baseColorTexture = texture(mtl, "kd");
        material.specularColorTexture = texture(mtl, "ks");
        if (material.specularColorTexture && material.specularColor == glm::vec3(0.0F)) {
            material.specular = 1.0F;
            material.specularColor = glm::vec3(1.0F);
        }
        material.emissionTexture = texture(mtl, "ke");
        if (material.emissionTexture && material.emission == glm::vec3(0.0F)) material.emission = glm::vec3(1.0F);
        // The map says which parts glow. If its file is missing, none should, rather than all.
        if (mtl.maps.contains("ke") && !material.emissionTexture) material.emission = glm::vec3(0.0F);
        addMask(mtl, material);
        addNormals(mtl, material);
        addRoughness(mtl, material);
    }

    void decodeInto(Scene& scene) && { std::move(queue_).decodeInto(scene); }

private:
    enum class Derivation : uint8_t { Mask, Normals, Roughness, Gloss };

    static Image8 compute(Derivation kind, const Image8* first, const Image8* second) {
        if (kind == Derivation::Mask) return withMask(first, *second);
        if (kind == Derivation::Normals) return normalMapFrom(*first);
        return packMetallicRoughness(first, kind == Derivation::Gloss, second);
    }

    /// A texture computed from one or two others. It takes its sampler and transform from `first`, else from `second`.
    Texture derived(Derivation kind, const std::optional<Texture>& first, const std::optional<Texture>& second) {
        Texture result = first.value_or(second.value_or(Texture{}));
        const uint32_t a = first ? first->image : absent;
        const uint32_t b = second ? second->image : absent;
        const auto [known, isNew] = derived_.try_emplace({kind, a, b});
        if (isNew) {
            const bool secondIsLarger = second && queue_.pixelsOf(b) > queue_.pixelsOf(result.image);
            known->second = queue_.derive(secondIsLarger ? b : result.image, [=](const std::vector<Image8>& images) {
                return compute(kind, a != absent ? &images[a] : nullptr, b != absent ? &images[b] : nullptr);
            });
        }
        result.image = known->second;
        return result;
    }

    void addMask(const MtlMaterial& mtl, Material& material) {
        const std::optional<Texture> mask = texture(mtl, "d");
        if (!mask) return;
        material.baseColorTexture = derived(Derivation::Mask, material.baseColorTexture, mask);
        if (material.alphaMode == AlphaMode::Opaque) material.alphaMode = AlphaMode::Mask;
    }

    void addNormals(const MtlMaterial& mtl, Material& material) {
        const std::string_view keyword = mtl.maps.contains("norm") ? "norm" : "bump";
        const std::optional<Texture> map = texture(mtl, keyword);
        if (!map) return;
        material.normalTexture = keyword == "norm" ? *map : derived(Derivation::Normals, map, std::nullopt);
        material.normalScale = mtl.maps.find(keyword)->second.bumpStrength;
    }

    void addRoughness(const MtlMaterial& mtl, Material& material) {
        const bool hasPr = mtl.maps.contains("pr");
        const std::optional<Texture> roughness = texture(mtl, hasPr ? "pr" : "ns");
        const std::optional<Texture> metallic =
            texture(mtl, mtl.fromBlender && !mtl.maps.contains("pm") ? "refl" : "pm");
        if (!roughness && !metallic) return;
        const bool isGloss = roughness && !hasPr && !mtl.fromBlender;
        material.metallicRoughnessTexture =
            derived(isGloss ? Derivation::Gloss : Derivation::Roughness, roughness, metallic);
        if (roughness) material.roughness = 1.0F;
        if (metallic) material.metallic = 1.0F;
    }

    std::optional<Texture> texture(const MtlMaterial& mtl, std::string_view keyword) {
        const auto found = mtl.maps.find(keyword);
        if (found == mtl.maps.end() || found->second.file.empty()) return std::nullopt;
        const MtlMap& map = found->second;
        const auto [known, isNew] = images_.try_emplace({mtl.library, map.file});
        if (isNew) known->second = queueImage(mtl.library, map.file);
        if (!known->second) return std::nullopt;

        const Wrap wrap = map.clamp ? Wrap::Clamp : Wrap::Repeat;
        const glm::vec2 offset(map.offset.x, 1.0F - map.scale.y - map.offset.y);  // for v that runs downwards
        return Texture{.image = *known->second,
                       .sampler = {.wrapU = wrap, .wrapV = wrap},
                       .transform = {glm::vec2(map.scale.x, 0.0F), glm::vec2(0.0F, map.scale.y), offset}};
    }

    std::optional<uint32_t> queueImage(const fs::path& library, const std::string& name) {
        const std::string place = fmt::format("{}: {}", library.filename().string(), name);
        const auto leaveOut = [&](std::string_view cause) {
            (*warn_)(fmt::format("{} {}, so the texture is left out", place, cause));
            return std::optional<uint32_t>();
        };
        return within(place, [&]() -> std::optional<uint32_t> {
            const std::optional<fs::path> file = finder_->find(library.parent_path(), name);
            if (!file) return leaveOut("is missing");
            if (const auto known = files_.find(*file); known != files_.end()) return known->second;
            std::string bytes = readFile(*file);
            if (!declaredPixels(bytes)) return leaveOut("is not a PNG, JPEG, WebP, TGA or BMP image");
            return files_[*file] = queue_.add(place, std::move(bytes));
        });
    }

    FileFinder* finder_;
    const Warn* warn_;
    ImageQueue queue_;
    std::map<std::pair<fs::path, std::string>, std::optional<uint32_t>> images_;  // by library and name as written
    std::map<fs::path, uint32_t> files_;
    std::map<std::tuple<Derivation, uint32_t, uint32_t>, uint32_t> derived_;
};

/// "Material #25" is a name, but what follows " #" may also be a comment, in either file.
const MtlMaterial* findMaterial(const MtlLibrary& library, std::string_view name) {
    if (const auto exact = library.find(name); exact != library.end()) return &exact->second;
    const auto bare = [](std::string_view text) { return trimmed(text.substr(0, text.find(" #"))); };
    const auto found = library.lower_bound(bare(name));
    if (found == library.end() || bare(found->first) != bare(name)) return nullptr;
    const bool bothNumbered = found->first != bare(name) && name != bare(name);
    return bothNumbered ? nullptr : &found->second;
}

}  // namespace

std::vector<uint32_t> readMaterials(const Geometry& geometry, const fs::path& file, const Warn& warn, Scene& scene) {
    FileFinder finder;
    const Libraries libraries = readLibraries(geometry, file, finder, warn);
    Textures textures(finder, warn);
    const glm::vec4 plainColor = geometry.colors.empty() ? glm::vec4(0.8F, 0.8F, 0.8F, 1.0F) : glm::vec4(1.0F);

    const auto convert = [&](const std::string& name) {
        Material material{.baseColor = plainColor, .roughness = 0.5F};
        if (const MtlMaterial* mtl = findMaterial(libraries.materials, name)) {
            material = pbrFrom(*mtl);
            textures.addTo(*mtl, material);
        } else if (libraries.complete && !name.empty() && name != "(null)") {
            warn(fmt::format("no MTL file defines the material \"{}\", so it is grey", name));
        }
        material.name = name;
        return material;
    };

    // A material that is used on one-sided and on double-sided faces becomes two.
    std::map<std::pair<std::string_view, bool>, uint32_t> indexByUse;
    std::vector<uint32_t> indices;
    for (const Part& part : geometry.parts) {
        const auto [known, isNew] = indexByUse.try_emplace({part.material, part.oneSided}, scene.materials.size());
        indices.push_back(known->second);
        if (!isNew) continue;
        const auto otherUse = indexByUse.find({part.material, !part.oneSided});
        Material material = otherUse != indexByUse.end() ? scene.materials[otherUse->second] : convert(part.material);
        material.doubleSided = !part.oneSided;
        scene.materials.push_back(std::move(material));
    }
    std::move(textures).decodeInto(scene);
    return indices;
}

}  // namespace raygauge::obj
