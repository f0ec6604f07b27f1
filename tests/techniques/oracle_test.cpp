// Seeded random rays through random triangles, against Embree's own traversal.
#include RAYGAUGE_EMBREE_HEADER

#include <glm/gtc/quaternion.hpp>
#include <numeric>
#include <random>

#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

class Dice {
public:
    float between(float low, float high) { return low + (high - low) * static_cast<float>(engine_() >> 8) * 0x1p-24F; }
    glm::vec3 inCube(float half) { return {between(-half, half), between(-half, half), between(-half, half)}; }

private:
    std::mt19937 engine_{7};  // NOLINT(*-random-generator-seed): the same rays in every run
};

// One triangle in twenty is a long sliver, which the builder splits.
Primitive soup(Dice& dice, uint32_t triangles, float half, uint32_t material) {
    Primitive primitive{.material = material};
    for (uint32_t triangle = 0; triangle < triangles; ++triangle) {
        const glm::vec3 corner = dice.inCube(half);
        const glm::vec4 albedo(0.55F + dice.inCube(0.45F), 1.0F);
        for (const float reach : {0.0F, 0.5F, triangle % 20 == 0 ? half : 0.5F}) {
            primitive.indices.push_back(static_cast<uint32_t>(primitive.positions.size()));
            primitive.positions.push_back(corner + dice.inCube(reach));
            primitive.colors.push_back(albedo);
        }
    }
    return primitive;
}

// Merged and instanced triangles, single- and double-sided, under more lights than one batch of beams holds.
Scene randomScene(Dice& dice) {
    Scene scene{.materials = {{.specular = 0.0F}, {.specular = 0.0F, .doubleSided = true}}, .sky = UniformSky{}};
    scene.meshes = {{.primitives = {soup(dice, 1500, 4.0F, 0), soup(dice, 1500, 4.0F, 1)}},
                    {.primitives = {soup(dice, 20, 0.6F, 0), soup(dice, 20, 0.6F, 1)}}};
    scene.nodes.push_back({.mesh = 0});
    for (int i = 0; i < 12; ++i) {
        const Transform placement{dice.inCube(3.0F), glm::dquat(glm::dvec3(dice.inCube(3.0F))),
                                  (1.0F + dice.inCube(0.5F)) * glm::vec3(i % 3 == 0 ? -1 : 1, 1, 1)};
        scene.nodes.push_back({.transform = placement, .mesh = 1, .movable = true});
    }
    scene.lights = {{.type = LightType::Point, .intensity = 10.0F}};
    for (int i = 0; i < 20; ++i) scene.nodes.push_back({.transform = {dice.inCube(5.0F)}, .light = 0});
    return scene;
}

class Oracle {
public:
    explicit Oracle(const Pose& pose) {
        for (uint32_t node = 0; node < pose.scene().nodes.size(); ++node) add(pose, node);
        RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
        auto* positions = static_cast<glm::vec3*>(rtcSetNewGeometryBuffer(
            geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(glm::vec3), corners_.size()));
        auto* indices = static_cast<uint32_t*>(rtcSetNewGeometryBuffer(
            geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, sizeof(glm::uvec3), faces_.size()));
        std::ranges::copy(corners_, positions);
        std::iota(indices, indices + corners_.size(), 0U);
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene_.get(), geometry);
        rtcReleaseGeometry(geometry);
        rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);
        rtcCommitScene(scene_.get());
    }

    [[nodiscard]] glm::vec3 radiance(glm::vec3 origin, glm::vec3 direction, float from) const {
        const std::optional<Hit> hit = trace(origin, direction, from, 1e9F);
        if (!hit) return glm::vec3(0.0F);
        const Face& face = faces_[hit->face];
        const bool back = glm::dot(face.normal, direction) > 0.0F;
        if (back && !face.doubleSided) return radiance(origin, direction, hit->distance * 1.000001F);

        const glm::vec3 normal = back ? -face.normal : face.normal;
        const glm::vec3 point = origin + hit->distance * direction + 5e-6F * normal;
        float irradiance = 0.0F;
        for (const glm::vec4& lamp : lamps_) {
            const glm::vec3 toLamp = glm::vec3(lamp) - point;
            if (trace(point, toLamp, 0.0F, 1.0F)) continue;
            irradiance += lamp.w * std::max(glm::dot(normal, glm::normalize(toLamp)), 0.0F) / glm::dot(toLamp, toLamp);
        }
        return face.albedo * irradiance / std::numbers::pi_v<float>;
    }

private:
    struct Face {
        glm::vec3 normal;
        glm::vec3 albedo;
        bool doubleSided;
    };

    struct Hit {
        uint32_t face;
        float distance;
    };

    void add(const Pose& pose, uint32_t index) {
        const Scene& scene = pose.scene();
        const Node& node = scene.nodes[index];
        const glm::mat4 world(pose.worldFromNode(index));
        if (node.light) lamps_.emplace_back(glm::vec3(world[3]), scene.lights[*node.light].intensity);
        if (!node.mesh) return;
        for (const Primitive& primitive : scene.meshes[*node.mesh].primitives) {
            for (size_t i = 0; i < primitive.positions.size(); i += 3) {
                const auto corner = [&](size_t n) {
                    return glm::vec3(world * glm::vec4(primitive.positions[i + n], 1.0F));
                };
                corners_.insert(corners_.end(), {corner(0), corner(1), corner(2)});
                const glm::vec3 normal =
                    glm::cross(corner(1) - corner(0), corner(2) - corner(0)) * glm::determinant(world);
                faces_.push_back(
                    {glm::normalize(normal), primitive.colors[i], scene.materials[primitive.material].doubleSided});
            }
        }
    }

    [[nodiscard]] std::optional<Hit> trace(glm::vec3 origin, glm::vec3 direction, float from, float to) const {
        RTCRayHit query{
            .ray = {origin.x, origin.y, origin.z, from, direction.x, direction.y, direction.z, 0.0F, to, ~0U},
            .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
#if RTC_VERSION_MAJOR >= 4
        rtcIntersect1(scene_.get(), &query);
#else
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        rtcIntersect1(scene_.get(), &context, &query);
#endif
        if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
        return Hit{query.hit.primID, query.ray.tfar};
    }

    std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_{rtcNewDevice(nullptr), rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_{rtcNewScene(device_.get()), rtcReleaseScene};
    std::vector<glm::vec3> corners_;
    std::vector<Face> faces_;
    std::vector<glm::vec4> lamps_;  // position and intensity
};

struct Tally {
    int lit = 0;
    int wrong = 0;
};

void compare(const Image& image, const View& view, const Oracle& oracle, Tally& tally) {
    const glm::mat4 world(view.worldFromCamera);
    const float pixel = 2 * std::tan(std::get<Perspective>(view.camera.projection).verticalFov / 2) / image.height;
    for (uint32_t y = 0; y < image.height; ++y) {
        for (uint32_t x = 0; x < image.width; ++x) {
            const glm::vec2 slope = pixel * (glm::vec2(x, y) + 0.5F - 0.5F * glm::vec2(image.width, image.height));
            const glm::vec3 expected =
                oracle.radiance(world[3], world * glm::vec4(slope.x, -slope.y, -1, 0), view.camera.nearPlane);
            tally.lit += expected.r > 0.0F ? 1 : 0;
            tally.wrong +=
                glm::distance(glm::vec3(image.at(x, y)), expected) <= 2e-3F * glm::length(expected) + 1e-5F ? 0 : 1;
        }
    }
}

class RandomRays : public TechniqueTest {};

// Each triangle has a colour of its own, so a pixel tells which was hit, and its brightness which lights were seen.
TEST_P(RandomRays, HitWhatEmbreeHits) {
    for (const Stage stage : {Stage::Compute, Stage::Fragment}) {
        if (stage == Stage::Fragment && GetParam().backend != Backend::Compute) continue;  // only there do rays differ
        Dice dice;
        const Rig rig = rigFor(randomScene(dice), {.width = 64, .height = 48, .stage = stage});
        const Oracle oracle(rig.pose);
        Tally tally;
        // Wide views make thick beams, and narrow ones thin.
        for (const float fov : {2.0F, 1.5F, 1.0F, 0.5F, 0.2F, 0.05F}) {
            const View view = lookAt(dice.inCube(4.0F), dice.inCube(1.0F), {.projection = Perspective{fov}});
            compare(rig.render(view), view, oracle, tally);
        }
        EXPECT_GT(tally.lit, 10'000);
        EXPECT_LE(tally.wrong, 10) << "of 18,432 pixels, a few rays pass within rounding of an edge";
    }
}

// Pixel centres fall on the vertices, the edges and the diagonals of a tilted grid, as nearly as floats allow.
// This is of our own BVH. What a driver's lets through is not ours to mend, and lavapipe's does leak here.
TEST(Watertightness, NoRayFindsACrackBetweenTriangles) {
    constexpr uint32_t side = 41;
    Dice dice;
    Primitive grid;
    for (uint32_t i = 0; i < side * side; ++i) {
        grid.positions.emplace_back(0.2F * glm::vec2(i % side, i / side) - 4.05F, dice.between(-0.05F, 0.05F));
        if (i % side == 0 || i < side) continue;
        grid.indices.insert(grid.indices.end(), {i, i - 1, i - side, i - side, i - 1, i - side - 1});
    }
    Scene scene{.meshes = {{.primitives = {grid}}}, .materials = {{.unlit = true}}, .sky = UniformSky{}};
    scene.nodes.push_back({.transform = {.rotation = glm::dquat(glm::dvec3(0.3, 0.7, 1.1))}, .mesh = 0});
    const Rig rig(byRaysAlone, PreparedScene(scene), testSettings);

    View view = lookAt({0, 0, 5}, {0, 0, 0}, {.projection = Orthographic{2.4F}});
    view.worldFromCamera = rig.pose.worldFromNode(0) * view.worldFromCamera;
    const Image image = rig.render(view);
    EXPECT_EQ(std::ranges::count_if(image.pixels, [](const glm::vec4& pixel) { return pixel.r < 0.99F; }), 0);
}

INSTANTIATE_TEST_SUITE_P(, RandomRays, testing::ValuesIn(allTechniques.begin(), allTechniques.begin() + 3),
                         parameterName);

}  // namespace
}  // namespace raygauge::test
