#pragma once

#include "io/disk.hpp"
#include "tests/gltf_file/gltf_file.hpp"

namespace raygauge::test {

/// One of the files that encode.py describes.
inline std::string ktx2File(const std::string& name) {
    return readFile(RAYGAUGE_SOURCE_DIR "/tests/ktx2_files/" + name + ".ktx2");
}

/// Returns the index of a new texture that has this image and no fallback.
inline size_t addKtx2Texture(GltfFile& file, std::string_view bytes) {
    file.set("/extensionsRequired", R"(["KHR_texture_basisu"])");
    file.json["images"].push_back({{"bufferView", file.addView(bytes)}, {"mimeType", "image/ktx2"}});
    const size_t texture = file.json["textures"].size();
    file.json["textures"][texture]["extensions"]["KHR_texture_basisu"]["source"] = file.json["images"].size() - 1;
    return texture;
}

}  // namespace raygauge::test
