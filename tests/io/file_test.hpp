#pragma once

#include <gmock/gmock.h>

#include <glm/geometric.hpp>

#include "tests/support/scratch_folder.hpp"

namespace raygauge::test {

/// Loads scenes from files that the test writes, and keeps the warnings.
class FileTest : public testing::Test {
protected:
    Scene load(const std::filesystem::path& name, std::string_view bytes, std::optional<std::string> gltfScene = {}) {
        folder.write(name, bytes);
        return loadScene(folder / name, {.gltfScene = std::move(gltfScene),
                                         .warn = [&](std::string_view warning) { warnings.emplace_back(warning); }});
    }

    /// The message that the file is refused with, which must start with its name.
    std::string refusal(const std::filesystem::path& name, std::string_view bytes) {
        try {
            load(name, bytes);
        } catch (const InputError& error) {
            EXPECT_THAT(error.what(), testing::StartsWith((folder / name).string() + ": "));
            return error.what();
        }
        return "the file was accepted";
    }

    ScratchFolder folder;
    std::vector<std::string> warnings;
};

inline const Primitive& firstPrimitive(const Scene& scene) {
    return scene.meshes.at(0).primitives.at(0);
}

/// The sum of the triangles' areas, negative for those that face -Z.
inline double areaFacingZ(const Primitive& primitive, bool absolute = false) {
    double sum = 0.0;
    for (size_t first = 0; first < primitive.indices.size(); first += 3) {
        const auto corner = [&](size_t at) { return glm::dvec3(primitive.positions[primitive.indices[first + at]]); };
        const double area = glm::cross(corner(1) - corner(0), corner(2) - corner(0)).z / 2;
        sum += absolute ? std::abs(area) : area;
    }
    return sum;
}

/// A PNG file that claims this size, and has no pixels.
inline std::string pngHeader(uint32_t width, uint32_t height) {
    std::string bytes("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16);
    for (const uint32_t side : {width, height}) {
        for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(side >> shift);
    }
    return bytes.append("\x08\x06\0\0\0....\0\0\0\0IDAT", 17);
}

}  // namespace raygauge::test
