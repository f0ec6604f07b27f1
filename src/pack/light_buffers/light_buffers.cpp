#include "pack/light_buffers/light_buffers.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "base/parallel.hpp"
#include "pack/light_buffers/face_lists.hpp"

namespace raygauge {
namespace {

// In cells for each triangle in a light's reach. A finer buffer gains little, and a coarser one is no faster than
// beams.
constexpr std::array densities{1.0F, 0.5F, 0.25F};
constexpr uint32_t leastSide = 8;
constexpr uint32_t greatestSide = 2048;

// What threads may spend between them. Whether it runs out does not depend on their order.
class Allowance {
public:
    explicit Allowance(size_t limit) : limit_(limit) {}

    void spend(size_t amount) { spent_ += amount; }
    [[nodiscard]] bool hasRunOut() const { return spent_ > limit_; }

private:
    size_t limit_;
    std::atomic<size_t> spent_ = 0;
};

uint32_t faceCount(const shader::LightBuffer& buffer) {
    if (buffer.reach == 0.0F) return 0;
    return buffer.direction != glm::vec4(0.0F) ? 1 : LightFace::cubeFaces;
}

std::span<const Chunk> mergedChunks(const PackedGeometry& geometry) {
    return chunksAt(geometry, geometry.meshes[0].chunks);
}

// Calls visit(triangle, corners) for those of a chunk's triangles that are in reach, and whose box `wants` takes. Both
// are given about the buffer's centre.
void forEachInReach(const shader::LightBuffer& buffer, const PackedGeometry& geometry, const Chunk& chunk,
                    const auto& wants, const auto& visit) {
    const Ball ball{glm::vec3(0.0F), 1.001F * buffer.reach};
    const auto takes = [&](const Box& box) { return ball.overlaps(box) && wants(box); };
    if (!takes({chunk.bounds.min - buffer.center, chunk.bounds.max - buffer.center})) return;
    for (uint32_t triangle = chunk.triangles.first; triangle < chunk.triangles.end(); ++triangle) {
        TriangleCorners corners = cornersOf(geometry, triangle);
        Box box;
        for (glm::vec3& corner : corners) {
            corner -= buffer.center;
            box.grow(corner);
        }
        if (takes(box)) visit(triangle, corners);
    }
}

// The triangles in each light's reach, unless they are more than `most` in all.
std::optional<std::vector<size_t>> countInReach(std::span<const shader::LightBuffer> lights,
                                                const PackedGeometry& geometry, size_t most) {
    std::vector<size_t> counts(lights.size());
    Allowance allowance(most);
    parallelFor(lights.size(), [&](size_t light) {
        if (faceCount(lights[light]) == 0 || allowance.hasRunOut()) return;
        size_t count = 0;
        for (const Chunk& chunk : mergedChunks(geometry))
            forEachInReach(
                lights[light], geometry, chunk, [](const Box&) { return true; }, [&](auto&&...) { ++count; });
        allowance.spend(counts[light] = count);
    });
    return allowance.hasRunOut() ? std::nullopt : std::optional(std::move(counts));
}

CellLists drawFace(const LightFace& face, const PackedGeometry& geometry, Allowance& allowance) {
    FaceRasterizer rasterizer(face);
    size_t paid = 0;
    for (const Chunk& chunk : mergedChunks(geometry)) {
        const bool opaque = (chunk.triangleClass & shader::triangleAlpha) == 0;
        const auto draw = [&](uint32_t triangle, const TriangleCorners& corners) {
            constexpr size_t instalment = 1U << 16U;  // threads would queue to pay for each triangle
            if (rasterizer.effort() - paid > instalment) {
                allowance.spend(rasterizer.effort() - paid);
                paid = rasterizer.effort();
            }
            if (!allowance.hasRunOut()) rasterizer.draw(corners, triangle, opaque);
        };
        forEachInReach(face.buffer(), geometry, chunk, [&](const Box& box) { return face.mayShow(box); }, draw);
    }
    allowance.spend(rasterizer.effort() - paid);
    return allowance.hasRunOut() ? CellLists{} : std::move(rasterizer).lists();
}

// The lists of all the lights' faces in turn, unless they take too much effort.
std::optional<std::vector<CellLists>> drawFaces(std::span<const shader::LightBuffer> lights,
                                                const PackedGeometry& geometry, size_t budget) {
    std::vector<LightFace> faces;
    Allowance allowance(budget);
    for (const shader::LightBuffer& light : lights) {
        const uint32_t count = faceCount(light);
        allowance.spend(sizeof(uint32_t) * count * light.side * light.side);
        for (uint32_t face = 0; face < count; ++face)
            faces.emplace_back(light, count == 1 ? std::nullopt : std::optional(face));
    }
    std::vector<CellLists> lists(faces.size());
    parallelFor(faces.size(), [&](size_t face) {
        if (!allowance.hasRunOut()) lists[face] = drawFace(faces[face], geometry, allowance);
    });
    return allowance.hasRunOut() ? std::nullopt : std::optional(std::move(lists));
}

// As with a detailed house on a vast plain: the rays that matter would read a full cell, and then walk the BVH too.
bool isCrowded(std::span<const CellLists> faces) {
    size_t listed = 0;
    size_t leftOut = 0;
    for (const CellLists& face : faces) {
        listed += face.keys.size();
        leftOut += face.leftOut;
    }
    return leftOut > listed || std::ranges::any_of(faces, &CellLists::swamped);
}

void appendFace(LightBuffers& buffers, const CellLists& face) {
    const auto first = static_cast<uint32_t>(buffers.keys.size());
    for (const uint32_t start : face.starts) buffers.starts.push_back(first + start);
    buffers.keys.insert(buffers.keys.end(), face.keys.begin(), face.keys.end());
    buffers.indices.insert(buffers.indices.end(), face.triangles.begin(), face.triangles.end());
}

// Copies the triangles that `indices` names, and puts their indices among the copies there.
void collectOccluders(LightBuffers& buffers, const PackedGeometry& geometry) {
    constexpr uint32_t unlisted = ~0U;
    std::vector<uint32_t> indexOf(geometry.meshes[0].triangles.end(), unlisted);
    for (const uint32_t triangle : buffers.indices) {
        if (triangle != shader::restOfCell) indexOf[triangle] = 0;
    }
    for (const Chunk& chunk : mergedChunks(geometry)) {
        for (uint32_t triangle = chunk.triangles.first; triangle < chunk.triangles.end(); ++triangle) {
            if (indexOf[triangle] == unlisted) continue;
            indexOf[triangle] = static_cast<uint32_t>(buffers.occluders.size());
            const auto [a, b, c] = cornersOf(geometry, triangle);
            buffers.occluders.push_back(
                {.a = a, .triangle = triangle, .b = b, .triangleClass = chunk.triangleClass, .c = c});
        }
    }
    for (uint32_t& index : buffers.indices) {
        if (index != shader::restOfCell) index = indexOf[index];
    }
}

LightBuffers joinFaces(std::vector<shader::LightBuffer> lights, std::span<const CellLists> faces,
                       const PackedGeometry& geometry) {
    LightBuffers buffers{.lights = std::move(lights)};
    for (shader::LightBuffer& light : buffers.lights) {
        const std::span<const CellLists> own = faces.first(faceCount(light));
        faces = faces.subspan(own.size());
        if (isCrowded(own)) {
            light.reach = 0.0F;
            continue;
        }
        light.firstCell = static_cast<uint32_t>(buffers.starts.size());
        for (const CellLists& face : own) appendFace(buffers, face);
    }
    if (buffers.keys.empty()) return {};
    buffers.starts.push_back(static_cast<uint32_t>(buffers.keys.size()));
    buffers.keys.resize(buffers.keys.size() + shader::keysPerRead);
    collectOccluders(buffers, geometry);
    return buffers;
}

}  // namespace

uint32_t LightBuffers::count() const {
    return static_cast<uint32_t>(std::ranges::count_if(lights, faceCount));
}

size_t LightBuffers::bytes() const {
    const auto bytesOf = [](const auto&... arrays) { return (std::span(arrays).size_bytes() + ...); };
    return bytesOf(lights, starts, keys, indices, occluders);
}

LightBuffers fillLightBuffers(std::span<const shader::LightBuffer> placed, const PackedGeometry& geometry,
                              size_t budget) {
    constexpr size_t entryBytes = 2 * sizeof(uint32_t);
    const std::optional<std::vector<size_t>> counts = countInReach(placed, geometry, budget / entryBytes);
    if (!counts) return {};
    for (const float density : densities) {
        std::vector<shader::LightBuffer> lights(placed.begin(), placed.end());
        for (size_t i = 0; i < lights.size(); ++i) {
            const float cells = density * static_cast<float>((*counts)[i]);
            const float side = std::sqrt(cells / static_cast<float>(std::max(faceCount(lights[i]), 1U)));
            lights[i].side = std::clamp(static_cast<uint32_t>(side), leastSide, greatestSide);
        }
        const std::optional<std::vector<CellLists>> faces = drawFaces(lights, geometry, budget);
        if (!faces) continue;
        LightBuffers buffers = joinFaces(std::move(lights), *faces, geometry);
        if (buffers.bytes() <= budget) return buffers;
    }
    return {};
}

}  // namespace raygauge
