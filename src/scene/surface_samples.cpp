#include "scene/surface_samples.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "base/vectors.hpp"
#include "scene/deform.hpp"
#include "scene/linear_maps.hpp"
#include "scene/noise.hpp"

namespace raygauge {
namespace {

/// Picks an index with a chance in proportion to its weight.
class Distribution {
public:
    void add(double weight) { sums_.push_back(total() + weight); }
    [[nodiscard]] double total() const { return sums_.empty() ? 0.0 : sums_.back(); }
    [[nodiscard]] size_t pick(Random& random) const {
        return static_cast<size_t>(std::ranges::upper_bound(sums_, random.next() * total()) - sums_.begin());
    }

private:
    std::vector<double> sums_;
};

using Triangle = std::array<glm::dvec3, 3>;

glm::dvec3 doubledArea(const Triangle& triangle) {
    return glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

double weigh(double area, SurfaceWeight weight) {
    return weight == SurfaceWeight::Area ? area : std::sqrt(area);
}

/// A primitive in its mesh's space. Instances share it.
struct Shape {
    const Primitive* primitive = nullptr;
    std::vector<glm::vec3> deformed;
    Distribution triangles;

    [[nodiscard]] Triangle triangle(size_t index) const {
        const std::vector<glm::vec3>& positions = deformed.empty() ? primitive->positions : deformed;
        const auto corner = [&](size_t which) { return glm::dvec3(positions[primitive->indices[3 * index + which]]); };
        return {corner(0), corner(1), corner(2)};
    }
};

Shape makeShape(const Pose& pose, uint32_t node, const Primitive& primitive, SurfaceWeight weight) {
    Shape shape{.primitive = &primitive};
    if (hasOwnShape(pose, node)) shape.deformed = deform(pose, node, primitive).positions;
    for (size_t index = 0; index < primitive.indices.size() / 3; ++index) {
        shape.triangles.add(weigh(glm::length(doubledArea(shape.triangle(index))), weight));
    }
    return shape;
}

/// About how much the transform enlarges the average surface; exact if it scales all axes alike.
double meanAreaScale(const glm::dmat4& matrix) {
    const glm::dvec3 scale(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
    return (scale.x * scale.y + scale.y * scale.z + scale.z * scale.x) / 3;
}

struct Instance {
    const Shape* shape = nullptr;
    uint32_t node = 0;
};

SurfaceSample sampleInstance(const Pose& pose, const Instance& instance, Random& random) {
    const glm::dmat4 worldFromShape = worldFromMesh(pose, instance.node);
    Triangle triangle = instance.shape->triangle(instance.shape->triangles.pick(random));
    for (glm::dvec3& corner : triangle) corner = worldFromShape * glm::dvec4(corner, 1.0);
    const double facing = mirrors(worldFromShape) ? -1.0 : 1.0;
    const glm::dvec3 onFarEdge = glm::mix(triangle[1], triangle[2], double{random.next()});
    return {.position = glm::mix(triangle[0], onFarEdge, std::sqrt(double{random.next()})),
            .normal = unitOr(facing * doubledArea(triangle), {0, 1, 0}),
            .material = instance.shape->primitive->material};
}

}  // namespace

std::vector<SurfaceSample> sampleSurfaces(const Pose& pose, SurfaceWeight weight, size_t count, uint32_t seed) {
    const Scene& scene = pose.scene();
    std::map<std::pair<const Primitive*, std::optional<uint32_t>>, Shape> shapes;
    std::vector<Instance> instances;
    Distribution distribution;
    for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
        const std::optional<uint32_t>& mesh = scene.nodes[node].mesh;
        if (!mesh) continue;
        const std::optional<uint32_t> owner = hasOwnShape(pose, node) ? std::optional(node) : std::nullopt;
        const double scale = weigh(meanAreaScale(worldFromMesh(pose, node)), weight);
        for (const Primitive& primitive : scene.meshes[*mesh].primitives) {
            Shape& shape = shapes[{&primitive, owner}];
            if (shape.primitive == nullptr) shape = makeShape(pose, node, primitive, weight);
            instances.push_back({&shape, node});
            distribution.add(shape.triangles.total() * scale);
        }
    }
    if (!std::isnormal(distribution.total())) return {};

    Random random(seed);
    std::vector<SurfaceSample> samples(count);
    for (SurfaceSample& sample : samples) sample = sampleInstance(pose, instances[distribution.pick(random)], random);
    return samples;
}

}  // namespace raygauge
