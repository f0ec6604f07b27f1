#include "scene/sky_maps.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/common.hpp>

#include "base/angles.hpp"
#include "base/vectors.hpp"
#include "scene/cube_faces.hpp"
#include "scene/sky_filter.hpp"

namespace raygauge {
namespace {

constexpr uint32_t largestBackground = 2048;
constexpr uint32_t specularSize = 128;
constexpr uint32_t specularLevels = 6;
constexpr uint32_t irradianceSize = 16;
constexpr float largestTexel = 60000.0F;

glm::vec3 bilinear(const Image& image, glm::vec2 uv, Wrap wrapU) {
    const glm::ivec2 size(image.width, image.height);
    const glm::vec2 point = uv * glm::vec2(size) - 0.5F;
    const glm::ivec2 first(glm::floor(point));
    const glm::vec2 blend = point - glm::vec2(first);
    const auto pixel = [&](int right, int down) {
        const int x = first.x + right;
        return physicalRadiance(image.at(wrapU == Wrap::Repeat ? (x + size.x) % size.x : std::clamp(x, 0, size.x - 1),
                                         std::clamp(first.y + down, 0, size.y - 1)));
    };
    return glm::mix(glm::mix(pixel(0, 0), pixel(1, 0), blend.x), glm::mix(pixel(0, 1), pixel(1, 1), blend.x), blend.y);
}

uint32_t backgroundSize(uint32_t sourceSize) {
    return std::clamp(std::bit_ceil(sourceSize), specularSize, largestBackground);
}

/// Takes enough taps in each texel to miss none of a source that has `density` pixels across a face.
template <typename Source>
CubeSky resample(uint32_t size, float density, const Source& source) {
    const auto taps = static_cast<uint32_t>(std::ceil(density / static_cast<float>(size)));
    const float step = 1.0F / static_cast<float>(size * taps);
    return paintCube(size, [&](uint32_t face, glm::vec2 uv) {
        const glm::vec2 firstTap = uv - step * static_cast<float>(taps - 1) / 2;
        glm::vec3 sum(0.0F);
        for (uint32_t tap = 0; tap < taps * taps; ++tap) {
            sum += source(face, firstTap + step * glm::vec2(tap % taps, tap / taps));
        }
        return sum / static_cast<float>(taps * taps);
    });
}

CubeSky toBackground(const PanoramaSky& sky) {
    const float density = static_cast<float>(sky.radiance.width) / pi;
    return resample(backgroundSize(sky.radiance.width / 4), density, [&](uint32_t face, glm::vec2 uv) {
        return bilinear(sky.radiance, panoramaUv(cubeDirection(face, uv)), Wrap::Repeat);
    });
}

CubeSky toBackground(CubeSky sky) {
    const uint32_t size = sky.faces[0].width;
    if (size != backgroundSize(size)) {
        return resample(backgroundSize(size), static_cast<float>(size),
                        [&](uint32_t face, glm::vec2 uv) { return bilinear(sky.faces[face], uv, Wrap::Clamp); });
    }
    for (Image& face : sky.faces) {
        for (glm::vec4& pixel : face.pixels) pixel = glm::vec4(physicalRadiance(pixel), 1.0F);
    }
    return sky;
}

/// Brings the mean to 1, where half floats have room both ways, unless the peak would overflow. Returns the divisor.
float normalize(CubeSky& cube) {
    double sum = 0.0;
    float peak = 0.0F;
    for (const Image& face : cube.faces) {
        for (const glm::vec4& pixel : face.pixels) {
            const float value = largestOf(glm::vec3(pixel));
            sum += value;
            peak = std::max(peak, value);
        }
    }
    const auto mean = static_cast<float>(sum / static_cast<double>(cubeFaceCount * cube.faces[0].pixels.size()));
    if (!std::isnormal(mean)) return 1.0F;
    const float scale = std::max(mean, peak / (largestTexel - 1));
    for (Image& face : cube.faces) {
        for (glm::vec4& pixel : face.pixels) pixel /= glm::vec4(scale, scale, scale, 1.0F);
    }
    return scale;
}

CubeSky halve(const CubeSky& cube) {
    const uint32_t size = cube.faces[0].width / 2;
    CubeSky half;
    for (uint32_t face = 0; face < cubeFaceCount; ++face) {
        half.faces[face] = Image(size, size);
        for (uint32_t y = 0; y < 2 * size; ++y) {
            for (uint32_t x = 0; x < 2 * size; ++x)
                half.faces[face].at(x / 2, y / 2) += cube.faces[face].at(x, y) / 4.0F;
        }
    }
    return half;
}

SkyMaps uniformMaps(const glm::vec3& radiance) {
    CubeSky cube;
    cube.faces.fill(Image(1, 1, glm::vec4(radiance, 1.0F)));
    const float scale = normalize(cube);
    return {{cube}, {cube}, cube, scale};
}

}  // namespace

SkyMaps buildSkyMaps(const Sky& sky) {
    if (const auto* uniform = std::get_if<UniformSky>(&sky)) return uniformMaps(uniform->radiance);

    SkyMaps maps;
    const auto* panorama = std::get_if<PanoramaSky>(&sky);
    maps.background.push_back(panorama != nullptr ? toBackground(*panorama) : toBackground(std::get<CubeSky>(sky)));
    maps.scale = normalize(maps.background.front());
    while (maps.background.back().faces[0].width > 1) maps.background.push_back(halve(maps.background.back()));

    maps.specular.push_back(maps.background[maps.background.size() - std::bit_width(specularSize)]);
    const SkyFilter filter(maps.specular.front());
    for (uint32_t level = 1; level < specularLevels; ++level) {
        maps.specular.push_back(filter.blur(static_cast<float>(level) / (specularLevels - 1), specularSize >> level));
    }
    maps.irradiance = filter.blur(1.0F, irradianceSize);
    return maps;
}

}  // namespace raygauge
