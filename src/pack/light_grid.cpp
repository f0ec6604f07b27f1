#include "pack/light_grid.hpp"

#include <algorithm>
#include <numeric>

#include "pack/box.hpp"

namespace raygauge {
namespace {

constexpr float cellsPerRange = 6.0F;

struct Sphere {
    glm::vec3 center;
    float radius;
};

// A little larger than the light's range, so that the shader's rounding cannot find a lit point in a cell without it.
Sphere reach(const shader::Light& light) {
    const float range = std::sqrt(light.rangeSquared);
    return {light.position, range * 1.001F + 1e-6F * glm::length(light.position)};
}

double estimatedWords(std::span<const Sphere> spheres, const Box& bounds, float cellSize) {
    const glm::dvec3 cells = glm::ceil(glm::dvec3(bounds.max - bounds.min) / double{cellSize});
    double words = cells.x * cells.y * cells.z;
    for (const Sphere& sphere : spheres) words += 0.6 * std::pow(2.0 * sphere.radius / cellSize + 1.0, 3);
    return words;
}

float chooseCellSize(std::vector<Sphere> spheres, const Box& bounds, size_t maxWords) {
    const auto median = spheres.begin() + std::ssize(spheres) / 2;
    std::ranges::nth_element(spheres, median, {}, &Sphere::radius);
    float size = std::max(median->radius / cellsPerRange, bounds.diagonal() / 1024);
    while (size < bounds.diagonal() && estimatedWords(spheres, bounds, size) > static_cast<double>(maxWords)) {
        size *= 1.25F;
    }
    return size;
}

template <typename Visit>
void forEachCell(const shader::LightGrid& grid, const Sphere& sphere, Visit visit) {
    const glm::vec3 center = (sphere.center - grid.origin) * grid.cellsPerMetre;
    const float radius = sphere.radius * grid.cellsPerMetre + 1e-3F;
    const glm::uvec3 first(glm::max(center - radius, 0.0F));
    const glm::uvec3 last = glm::min(glm::uvec3(center + radius), grid.size - 1U);
    for (uint32_t z = first.z; z <= last.z; ++z) {
        for (uint32_t y = first.y; y <= last.y; ++y) {
            for (uint32_t x = first.x; x <= last.x; ++x) {
                const glm::vec3 corner(x, y, z);
                const glm::vec3 gap = glm::clamp(center, corner, corner + 1.0F) - center;
                if (glm::dot(gap, gap) <= radius * radius) visit(x + grid.size.x * (y + grid.size.y * z));
            }
        }
    }
}

}  // namespace

shader::LightGrid appendLightList(std::vector<uint32_t>& words, std::span<const uint32_t> members) {
    const auto first = static_cast<uint32_t>(words.size());
    words.push_back(first + 2);
    words.push_back(first + 2 + static_cast<uint32_t>(members.size()));
    words.insert(words.end(), members.begin(), members.end());
    return {.origin = glm::vec3(0.0F), .cellsPerMetre = 0.0F, .size = glm::uvec3(1), .firstCell = first};
}

shader::LightGrid appendLightGrid(std::vector<uint32_t>& words, std::span<const uint32_t> members,
                                  std::span<const shader::Light> lights, size_t maxWords) {
    std::vector<Sphere> spheres;
    Box bounds;
    for (const uint32_t member : members) {
        const Sphere& sphere = spheres.emplace_back(reach(lights[member]));
        bounds.grow(Box{sphere.center - sphere.radius, sphere.center + sphere.radius});
    }
    if (bounds.diagonal() == 0.0F) return appendLightList(words, members);

    const float cellSize = chooseCellSize(spheres, bounds, maxWords);
    const shader::LightGrid grid{.origin = bounds.min,
                                 .cellsPerMetre = 1.0F / cellSize,
                                 .size = glm::uvec3((bounds.max - bounds.min) / cellSize) + 1U,
                                 .firstCell = static_cast<uint32_t>(words.size())};

    // A counting sort, which keeps each cell's lights in order and has no cap on them.
    std::vector<uint32_t> starts(size_t{grid.size.x} * grid.size.y * grid.size.z + 1);
    starts[0] = grid.firstCell + static_cast<uint32_t>(starts.size());
    for (const Sphere& sphere : spheres) forEachCell(grid, sphere, [&](uint32_t cell) { ++starts[cell + 1]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    words.insert(words.end(), starts.begin(), starts.end());
    words.resize(starts.back());
    for (size_t i = 0; i < spheres.size(); ++i) {
        forEachCell(grid, spheres[i], [&](uint32_t cell) { words[starts[cell]++] = members[i]; });
    }
    return grid;
}

}  // namespace raygauge
