#include <algorithm>
#include <array>
#include <set>

#include "base/parallel.hpp"
#include "io/disk.hpp"
#include "raygauge/files.hpp"
#include "scene/validate.hpp"

namespace raygauge {
namespace {

namespace fs = std::filesystem;
using FaceNames = std::array<std::string_view, 6>;

constexpr std::array<FaceNames, 7> conventions{{
    {"posx", "negx", "posy", "negy", "posz", "negz"},
    {"positivex", "negativex", "positivey", "negativey", "positivez", "negativez"},
    {"xpos", "xneg", "ypos", "yneg", "zpos", "zneg"},
    {"right", "left", "top", "bottom", "front", "back"},
    {"right", "left", "up", "down", "front", "back"},
    {"px", "nx", "py", "ny", "pz", "nz"},
    {"+x", "-x", "+y", "-y", "+z", "-z"},
}};

std::set<fs::path> imagesIn(const fs::path& folder) {
    const std::set<std::string> extensions{".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp", ".hdr", ".exr", ".pfm"};
    std::set<fs::path> images;
    std::error_code error;
    for (const fs::path& file : fs::directory_iterator(folder, error)) {
        if (extensions.contains(extensionOf(file)) && !file.filename().string().starts_with('.')) images.insert(file);
    }
    require(!error, "it cannot be read: {}", error.message());
    return images;
}

/// Matches "posx", "Sky_PosX" and "sky-pos-x".
bool isNamed(const fs::path& file, std::string_view face) {
    std::string stem = lowerCase(file.stem().string());
    if (stem.ends_with(face)) return true;
    std::erase_if(stem, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
    return stem.ends_with(face);
}

std::array<fs::path, 6> findFaces(const fs::path& folder) {
    const std::set<fs::path> images = imagesIn(folder);
    std::vector<std::string_view> fewestMissing(conventions[0].begin(), conventions[0].end());
    for (const FaceNames& names : conventions) {
        std::array<std::vector<fs::path>, 6> matches;
        std::vector<std::string_view> missing;
        for (size_t face = 0; face < names.size(); ++face) {
            std::ranges::copy_if(images, std::back_inserter(matches[face]),
                                 [&](const fs::path& file) { return isNamed(file, names[face]); });
            if (matches[face].empty()) missing.push_back(names[face]);
        }
        if (missing.size() < fewestMissing.size()) fewestMissing = missing;
        if (!missing.empty()) continue;

        std::array<fs::path, 6> faces;
        for (size_t face = 0; face < faces.size(); ++face) {
            require(matches[face].size() == 1, "both {} and {} could be the face \"{}\"",
                    matches[face].front().filename().string(), matches[face].back().filename().string(), names[face]);
            faces[face] = matches[face].front();
        }
        return faces;
    }
    refuse(
        "there is no image for the face \"{}\"; name the six like posx, negx, ..., or px, nx, ..., or right, left, "
        "top, bottom, front, back",
        fewestMissing.front());
}

/// Panoramas hold slightly negative pixels from resampling, and an infinite sun where half floats ran out.
Image loadRadiance(const fs::path& file) {
    constexpr float largestHalf = 65504.0F;
    Image image = loadImage(file);
    for (glm::vec4& pixel : image.pixels) {
        for (glm::length_t c = 0; c < 3; ++c) {
            const float level = pixel[c] > 0 ? pixel[c] : 0;
            pixel[c] = isSane(level) ? level : largestHalf;
        }
        pixel.a = 1.0F;
    }
    return image;
}

}  // namespace

Sky loadSky(const fs::path& fileOrFolder) {
    if (std::error_code ignored; !fs::is_directory(fileOrFolder, ignored)) {
        return PanoramaSky{loadRadiance(fileOrFolder)};
    }
    const std::array<fs::path, 6> files = within(fileOrFolder.string(), [&] { return findFaces(fileOrFolder); });
    CubeSky cube;
    parallelFor(files.size(), [&](size_t face) { cube.faces[face] = loadRadiance(files[face]); });
    const uint32_t side = cube.faces[0].width;
    for (size_t face = 0; face < files.size(); ++face) {
        const Image& image = cube.faces[face];
        require(image.width == side && image.height == side, "{}: it is {}x{}; all six faces must be {}x{}",
                files[face].string(), image.width, image.height, side, side);
    }
    return cube;
}

}  // namespace raygauge
