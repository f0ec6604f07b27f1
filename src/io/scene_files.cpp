#include "base/require.hpp"
#include "io/disk.hpp"
#include "io/formats.hpp"
#include "scene/tangents.hpp"

namespace raygauge {

Scene parseScene(std::string_view bytes, const std::filesystem::path& file, const LoadOptions& options) {
    const std::string extension = extensionOf(file);
    require(extension == ".gltf" || extension == ".glb" || extension == ".obj",
            "a scene must be a .gltf, .glb or .obj file");
    Scene scene = extension == ".obj" ? parseObj(bytes, file, options) : parseGltf(bytes, file, options);
    scene.name = file.stem().string();
    validate(scene);
    generateMissingTangents(scene);
    return scene;
}

Scene loadScene(const std::filesystem::path& file, const LoadOptions& options) {
    LoadOptions naming = options;
    naming.warn = [&](std::string_view warning) {
        if (options.warn) options.warn(fmt::format("{}: {}", file.string(), warning));
    };
    return within(file.string(), [&] {
        try {
            return parseScene(readFile(file), file, naming);
        } catch (const std::bad_alloc&) {
            refuse("there is not enough memory to load it");
        }
    });
}

}  // namespace raygauge
