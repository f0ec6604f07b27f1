#pragma once

#include <map>
#include <set>
#include <utility>

#include "io/gltf/primitive.hpp"
#include "io/image_queue.hpp"

namespace raygauge::gltf {

/// Converts the materials that primitives ask for, and queues the images that those use.
class MaterialReader {
public:
    struct Converted {
        uint32_t index = 0;  ///< Into Scene::materials.
        UvSets uvSets{0, 1};
    };

    /// All the arguments must outlive it.
    MaterialReader(const Document& document, Storage& storage, const Warn& warn)
        : document_(&document), storage_(&storage), warn_(&warn) {}

    /// -1 asks for glTF's default material.
    [[nodiscard]] Converted get(int fileIndex);

    /// Hands over the materials, and decodes their images.
    void moveInto(Scene& scene) &&;

private:
    [[nodiscard]] Material convert(const tinygltf::Material& source);
    void readExtensions(const tinygltf::ExtensionMap& extensions, Material& material);
    void readSpecularGlossiness(const Property& source, Material& material);
    [[nodiscard]] UvSets assignUvSets(Material& material) const;

    template <typename TextureInfo>
    [[nodiscard]] std::optional<Texture> texture(const TextureInfo& info);
    [[nodiscard]] std::optional<Texture> texture(const Property& info);
    [[nodiscard]] std::optional<Texture> texture(size_t index, size_t uvSet, const Property& transform);
    [[nodiscard]] std::optional<uint32_t> imageOf(const tinygltf::Texture& texture);
    [[nodiscard]] std::optional<uint32_t> image(size_t fileIndex,
                                                std::string_view ifMissing = "the texture is left out");

    const Document* document_;
    Storage* storage_;
    const Warn* warn_;
    std::vector<Material> materials_;
    std::map<int, Converted> converted_;
    ImageQueue queue_;
    std::map<size_t, std::optional<uint32_t>> queuedImages_;
    std::set<uint32_t> decompressedImages_;
    std::map<std::pair<uint32_t, float>, uint32_t> roughnessImages_;  // by glossiness image and factor
};

}  // namespace raygauge::gltf
