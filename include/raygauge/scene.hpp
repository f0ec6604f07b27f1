#pragma once

#include <array>
#include <cstdint>
#include <glm/ext/quaternion_double.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <memory>
#include <numbers>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "raygauge/image.hpp"
#include "raygauge/light.hpp"
#include "raygauge/material.hpp"

namespace raygauge {

/// Offsets to a primitive's vertices. Each list is empty or has one entry a vertex.
struct MorphTarget {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec3> tangents;
};

struct JointWeights {
    glm::uvec4 joints{0};  ///< Indices into Skin::joints.
    glm::vec4 weights{0.0F};
};

/// Triangles of one material, counter-clockwise from the front. Each attribute is empty or has one entry a vertex.
struct Primitive {
    std::vector<uint32_t> indices;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;   ///< Empty for flat shading.
    std::vector<glm::vec4> tangents;  ///< Generated when a normal map needs them.
    std::array<std::vector<glm::vec2>, 2> uvs;
    std::vector<glm::vec4> colors;                      ///< Linear; multiplies the base colour.
    std::vector<std::vector<JointWeights>> influences;  ///< One list for every four joints that move a vertex.
    std::vector<MorphTarget> targets;
    uint32_t material = 0;
};

struct Mesh {
    std::string name;
    std::vector<Primitive> primitives;
};

struct Perspective {
    float verticalFov = std::numbers::pi_v<float> / 3;  ///< Radians. The width follows from the image's shape.
};

struct Orthographic {
    float halfHeight = 1.0F;
};

/// Looks along its node's -Z, with +Y up. There is no far plane.
struct Camera {
    std::string name;
    std::variant<Perspective, Orthographic> projection;
    float nearPlane = 0.01F;
};

struct Transform {
    glm::dvec3 translation{0.0};
    glm::dquat rotation{1.0, 0.0, 0.0, 0.0};
    glm::dvec3 scale{1.0};
};

struct Node {
    std::string name;
    std::optional<uint32_t> parent;  ///< Always less than the node's own index.
    Transform transform;
    std::optional<glm::dmat4> matrix;  ///< Used in place of `transform`, unless the node is animated or placed.
    std::optional<uint32_t> mesh;
    std::optional<uint32_t> light;
    std::optional<uint32_t> camera;
    std::optional<uint32_t> skin;
    std::vector<float> weights;  ///< Of the mesh's morph targets. Missing ones are 0.
    bool movable = false;        ///< Pose::place may move it. Animated nodes need not say so.
};

struct Skin {
    std::vector<uint32_t> joints;         ///< Nodes.
    std::vector<glm::mat4> inverseBinds;  ///< One a joint.
};

enum class AnimatedProperty : uint8_t { Translation, Rotation, Scale, Weights };
enum class Interpolation : uint8_t { Step, Linear, Cubic };

struct Channel {
    uint32_t node = 0;
    AnimatedProperty property = AnimatedProperty::Translation;
    Interpolation interpolation = Interpolation::Linear;
    std::vector<float> times;   ///< Seconds, ascending.
    std::vector<float> values;  ///< Laid out as in glTF: rotations as x, y, z, w; cubic keys as in, value, out.
};

struct Animation {
    std::string name;
    std::vector<Channel> channels;
};

/// A dim sky for a scene with lights; daylight and a sun for one without.
struct AutomaticSky {};

struct UniformSky {
    glm::vec3 radiance{0.0F};
};

/// Equirectangular, with -Z at the centre and +Y along the top row.
struct PanoramaSky {
    Image radiance;
};

/// Square faces of one size in the order +X, -X, +Y, -Y, +Z, -Z, oriented as a GPU samples them.
struct CubeSky {
    std::array<Image, 6> faces;
};

using Sky = std::variant<AutomaticSky, UniformSky, PanoramaSky, CubeSky>;

/// An image as a KTX2 file holds it, which a GPU can sample without decompressing it.
class CompressedImage;

/// Plain data under glTF's conventions: metres, +Y up, linear light. Every node is drawn.
struct Scene {
    std::string name;
    std::vector<Node> nodes;
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    std::vector<Image8> images;
    std::vector<Light> lights;
    std::vector<Camera> cameras;
    std::vector<Skin> skins;
    std::vector<Animation> animations;
    uint32_t activeAnimation = 0;  ///< The one that plays, if there are any.
    Sky sky;
    Falloff falloff;
    /// Further entries of `animations` that play along with the active one, on the same clock. Where several animate
    /// the same property of a node, the last one decides.
    std::vector<uint32_t> extraAnimations;
    /// The compressed form of each entry of `images`; null or missing where there is none. Renderers sample it in
    /// place of the image, unless the image's pixels have been changed since it was loaded.
    std::vector<std::shared_ptr<const CompressedImage>> compressedImages;
    /// Set by PreparedScene, so that a Pose can keep the scene alive. In a copy of the scene it has no effect.
    std::weak_ptr<const Scene> shared;
    Softness softness;
};

/// Throws InputError, naming the element and the cause, for a scene that is inconsistent, past a limit or empty.
void validate(const Scene& scene);

/// Counts a mesh once for each node that shows it.
[[nodiscard]] uint64_t triangleCount(const Scene& scene);

/// Counts a light once for each node that carries it.
[[nodiscard]] uint32_t lightCount(const Scene& scene);

}  // namespace raygauge
