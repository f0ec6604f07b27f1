#include "io/formats.hpp"
#include "io/gltf/container.hpp"
#include "io/gltf/stages.hpp"

namespace raygauge {

Scene parseGltf(std::string_view bytes, const std::filesystem::path& file, const LoadOptions& options) {
    using namespace gltf;
    const Chunks chunks = splitContainer(bytes);
    const Document document = readDocument(chunks.json, options.warn);
    for (const std::string& name : document.ignoredExtensions) options.ignoredExtension(name);
    const Hierarchy hierarchy = hierarchyOf(document.model, options.gltfScene);
    Storage storage(document, chunks.binary, file.parent_path());
    MaterialReader materials(document, storage, options.warn);

    Scene scene{.falloff = document.falloff};
    const MeshIndices meshes = readMeshes(storage, hierarchy, materials, options.warn, scene);
    readNodes(storage, hierarchy, meshes, scene);
    readAnimations(storage, hierarchy, scene);
    expandInstances(storage, hierarchy, scene);
    std::move(materials).moveInto(scene);
    return scene;
}

}  // namespace raygauge
