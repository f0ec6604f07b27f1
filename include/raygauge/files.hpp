#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "raygauge/error.hpp"
#include "raygauge/scene.hpp"

namespace raygauge {

struct LoadOptions {
    std::optional<std::string> gltfScene;  ///< The name or index of one of a glTF file's scenes.
    Warn warn = ignoreWarning;
    /// Receives the name of each glTF extension that the file uses and Raygauge ignores.
    std::function<void(std::string_view)> ignoredExtension = [](std::string_view) {};
};

/// Reads a .gltf, .glb or .obj file into a valid scene. Throws InputError, naming the file, the place and the cause.
[[nodiscard]] Scene loadScene(const std::filesystem::path& file, const LoadOptions& options = {});

/// Copies a .gltf or .glb file, with the ranges and intensities of `lights` and with `falloff`, which loadScene reads
/// back. `lights` are in the file's order, as loadScene returns them. A .glb output holds all its data; a .gltf one
/// refers to the input's files. Throws OutputError sooner than overwrite the input.
void saveWithLights(const std::filesystem::path& input, const std::filesystem::path& output,
                    std::span<const Light> lights, const Falloff& falloff);

/// Reads an equirectangular image, or a folder of six faces.
[[nodiscard]] Sky loadSky(const std::filesystem::path& fileOrFolder);

/// Reads a PNG, JPEG, WebP, TGA or BMP file.
[[nodiscard]] Image8 loadImage8(const std::filesystem::path& file);

/// Reads a .pfm, .exr or .hdr file as it is, or an 8-bit one as sRGB.
[[nodiscard]] Image loadImage(const std::filesystem::path& file);

/// Writes .pfm and .exr untouched, and .png through toneMap. Like every write, it happens whole or throws OutputError.
void saveImage(const std::filesystem::path& file, const Image& radiance, float exposure);

void savePng(const std::filesystem::path& file, const Image8& picture);

/// Creates missing folders.
void saveFile(const std::filesystem::path& file, std::string_view bytes);

}  // namespace raygauge
