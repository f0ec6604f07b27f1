// What the CPU and the shaders both read, written once. Every struct is made of 16-byte rows, so that C++, std140 and
// std430 agree on it.
#ifndef RAYGAUGE_LAYOUT_H
#define RAYGAUGE_LAYOUT_H

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init): this is GLSL too
#ifdef __cplusplus
#include <cstdint>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace raygauge::shader {
using glm::mat4, glm::uvec2, glm::uvec3, glm::vec2, glm::vec3, glm::vec4;
using uint = uint32_t;
#endif

// Specialization constants.
const uint constantFeatures = 0U;
const uint constantLightBudget = 1U;
const uint constantMeshStack = 2U;
const uint constantInstanceStack = 3U;
const uint constantFirstHit = 4U;
const uint constantShadows = 5U;
const uint constantReflections = 6U;
const uint constantShadowFilter = 7U;
const uint constantShadowSamples = 8U;
const uint constantOcclusion = 9U;
const uint constantSplitSignals = 10U;  // as bits of the effects
const uint constantFilteredSignals = 11U;
const uint constantHalfPrecision = 12U;
const uint constantBeams = 13U;  // whether the lanes of a subgroup may trace together
const uint constantLightBuffers = 14U;
const uint constantCount = 15U;

// Which of the scene's lights have a light buffer.
const uint lightBuffersNone = 0U;
const uint lightBuffersSome = 1U;
const uint lightBuffersAll = 2U;

// The values of a technique's choices, in the order of the enumerations in settings.hpp.
const uint firstHitRays = 0U;
const uint firstHitDeferred = 1U;
const uint firstHitBeams = 3U;  // not a choice: rays that a pass of their own has traced
const uint shadowsRays = 0U;
const uint shadowsMaps = 1U;
const uint shadowsOff = 2U;
const uint reflectionsRays = 0U;
const uint reflectionsProbes = 1U;
const uint reflectionsSky = 2U;
const uint reflectionsPlanar = 3U;
const uint reflectionsScreen = 4U;
const uint shadowFilterHard = 0U;
const uint shadowFilterPcf = 1U;
const uint shadowFilterPcss = 2U;
const uint occlusionScreen = 1U;
const uint occlusionRays = 2U;

// In the order of Effect.
const uint effectShadows = 0U;
const uint effectReflections = 1U;
const uint effectOcclusion = 2U;
const uint effectCount = 3U;

// Bits of constantFeatures. The low ones say which texture slots any material fills.
const uint featureInstances = 1U << 8;
const uint featureVertexExtras = 1U << 9;
const uint featurePrimaryCutOuts = 1U << 10;  // MASK holds in the first hit
const uint featureCutOuts = 1U << 11;         // and for every other ray
const uint featureDimming = 1U << 12;         // thin glass and BLEND let shadow rays through
const uint featureBlend = 1U << 13;
const uint featureTransmission = 1U << 14;
const uint featureMirrors = 1U << 15;
const uint featureRangeCulling = 1U << 16;
const uint featureSpotLights = 1U << 17;
const uint featureDirectionalLights = 1U << 18;
const uint featureGloss = 1U << 19;      // some rough surfaces reflect the scene
const uint featureOffScreen = 1U << 20;  // the pass draws what the camera's shadow maps may not cover
const uint featureSparseRays = 1U << 21;
const uint featureHistory = 1U << 22;  // the denoiser has one
const uint featureRays = 1U << 24;     // there is a BVH to trace
const uint featurePackedGBuffer = 1U << 25;
const uint featureSmallFloatFilm = 1U << 26;  // its exponent has five bits
const uint featureLevelsOfDetail = 1U << 27;

// Its top bits hold the DebugView.
const uint debugViewShift = 28U;
const uint debugNormals = 1U;
const uint debugAlbedo = 2U;
const uint debugLightsInRange = 3U;
const uint debugShadowRays = 4U;
const uint debugBvhSteps = 5U;
const uint debugCubeFaces = 6U;

// Bindings of the one descriptor set.
const uint bindingFrame = 0U;
const uint bindingTextures = 1U;
const uint bindingSkyBackground = 2U;
const uint bindingSkySpecular = 3U;
const uint bindingSkyIrradiance = 4U;
const uint bindingFilm = 5U;
const uint bindingAccelerationStructure = 6U;
const uint bindingShadowAtlas = 7U;
const uint bindingHistory = 8U;
const uint bindingSurface = 9U;
const uint bindingSurfaceTail = 10U;
const uint bindingDepth = 11U;
const uint bindingProbeSet = 12U;
const uint bindingProbeMaps = 13U;
const uint bindingShadowDepths = 14U;  // the atlas again, without comparison
const uint bindingGlossyProbe = 15U;
const uint bindingMirrorSet = 16U;
const uint bindingMirrorImages = 17U;
const uint bindingTerms = 18U;
const uint bindingViewDepth = 19U;
const uint bindingNormals = 20U;
const uint bindingMotion = 21U;
const uint bindingScreenRays = 22U;
const uint bindingSignals = 23U;
const uint bindingNewSignals = 24U;
const uint bindingPastSurfaces = 25U;
const uint bindingPastSignals = 26U;
const uint bindingGlossyLayers = 27U;

const uint blueNoiseSide = 64U;

const uint tileSide = 8U;  // of a compute workgroup, in pixels

struct VertexPosition {
    vec3 position;
    uint material;
};

const uint noNormal = 0x80008000U;  // packSnorm2x16 never gives it

struct VertexAttributes {
    vec2 uv;
    uint normal;   // octahedral, or noNormal for flat shading
    uint tangent;  // octahedral; the lowest bit flips the bitangent
};

struct VertexExtras {
    vec2 uv;
    uvec2 color;  // four halves
};

const uint slotBaseColor = 0U;
const uint slotMetallicRoughness = 1U;
const uint slotNormal = 2U;
const uint slotOcclusion = 3U;
const uint slotEmission = 4U;
const uint slotSpecular = 5U;
const uint slotSpecularColor = 6U;
const uint slotTransmission = 7U;
const uint slotCount = 8U;
const uint flagsOfTextures = (1U << slotCount) - 1U;

struct TextureSlot {
    vec4 linear;  // the two columns of the UV transform
    vec2 offset;
    uint index;
    uint uvSet;
};

// Bits of Material::flags. The low ones say which texture slots are filled.
const uint materialMask = 1U << 8;
const uint materialBlend = 1U << 9;
const uint materialDims = 1U << 10;  // thin glass or BLEND
const uint materialVolume = 1U << 11;
const uint materialUnlit = 1U << 12;
const uint materialDoubleSided = 1U << 13;

struct Material {
    vec4 baseColor;
    vec3 emission;
    uint flags;
    vec3 dielectricF0;
    float specular;
    float metallic;
    float roughness;
    float normalScale;
    float occlusionStrength;
    vec3 absorption;  // per metre
    float ior;
    float transmission;
    float alphaCutoff;
    uvec2 unused;
};

// Instance 0 is all the merged geometry, already in world space.
struct Instance {
    vec4 worldFromObject[3];  // rows
    vec4 objectFromWorld[3];
    uint mesh;
    uint mirrored;
    uvec2 unused;
};

const uint falloffGltf = 0U;
const uint falloffPlateau = 1U;
const uint falloffPlateauSmooth = 2U;

const float noRange = 3e38F;

struct Light {
    vec3 position;
    float rangeSquared;  // or noRange
    vec3 intensity;
    float inverseRange;  // or 0
    vec3 direction;
    uint directional;
    float coneScale;
    float coneOffset;
    float inverseGamma;  // of the plateau, which under an absolute gamma differs from light to light
    float radius;        // of its ball; for a directional light, the sine of its disc's angular radius
};

// Words [firstCell + c] and [firstCell + c + 1] bound the words that list cell c's lights, in ascending order.
struct LightGrid {
    vec3 origin;
    float cellsPerMetre;  // 0 makes all of space one cell
    uvec3 size;
    uint firstCell;
};

const uint maxLightGrids = 3U;
const uint cascadeCount = 4U;

// The maps of light i are views [firstView, firstView + viewCount): a spot map, the cascades, or six cube faces.
struct LightShadow {
    uint firstView;
    uint viewCount;
};

struct ShadowView {
    mat4 clipFromWorld;
    vec2 center;      // in the atlas, in texels
    float halfSize;   // likewise
    float texelSize;  // in metres, where clip w is 1
};

struct Frame {
    mat4 clipFromWorld;
    vec3 eye;
    float nearPlane;
    vec3 right;  // one pixel's step, a metre ahead
    uint orthographic;
    vec3 down;
    uint countRays;
    vec3 forward;
    float skyScale;
    vec2 firstPixel;  // the top left sample, in pixels from the axis
    uvec2 size;
    uint falloff;
    float plateauAlpha;
    float plateauInverseBeta;
    float mirrorRoughness;
    uint bounces;
    uint lightGridCount;
    uint sampleIndex;
    float sampleWidth;  // as a share of a pixel's
    float glossyRoughness;
    float exposure;   // the power of two nearest to the scene's, which brings radiance near 1
    float lodError;   // in pixels
    float filmScale;  // brings radiance within reach of a film of small floats
    LightGrid lightGrids[maxLightGrids];
    uint softIndex;  // in the low-discrepancy sequence
    uint softSequence;
    uint softEffects;
    float occlusionRadius;
    mat4 pastClipFromWorld;  // of the sample before this one, if the denoiser has a history
    uint noiseIndex;         // counts samples, and with a history frames too
    uint tracedPixels;       // a bit for each of a 2x2 block, row by row
    uint hasPast;            // 0 in the first sample of a history
    uint unused;
};

// Bits of Frame::softEffects, in the order of Effect.
const uint softShadows = 1U;
const uint softReflections = 2U;
const uint softOcclusion = 4U;

// Vulkan reaches its buffers by address, which lifts the limit on a binding's size.
struct Addresses {
    uvec2 indices;
    uvec2 positions;
    uvec2 attributes;
    uvec2 extras;
    uvec2 materials;
    uvec2 textureSlots;
    uvec2 instances;
    uvec2 lights;
    uvec2 lightCells;
    uvec2 lightShadows;
    uvec2 shadowViews;
    uvec2 bvhChildren;
    uvec2 bvhTriangles;
    uvec2 meshTable;  // BVH roots, or the first triangle of each hardware geometry
    uvec2 rayCounters;
    uvec2 lobeAlbedos;
    uvec2 skyDistribution;  // or 0, for a sky without a sun
    uvec2 blueNoise;
    uvec2 pastInstances;
    uvec2 pastPositions;
    uvec2 lightBuffers;
    uvec2 occluderStarts;
    uvec2 occluderKeys;
    uvec2 occluderIndices;
    uvec2 occluders;
};

const uint rayPrimary = 0U;
const uint rayShadow = 1U;
const uint raySecondary = 2U;

// Triangles are sorted by these bits within a mesh.
const uint triangleAlpha = 1U;  // MASK, BLEND or thin glass: a hit must ask the material
const uint triangleDoubleSided = 2U;
const uint triangleClassCount = 4U;

// Instance masks in the driver's acceleration structure.
const uint maskSeen = 1U;
const uint maskMergedCaster = 2U;
const uint maskPlacedCaster = 4U;

// A node is bvhWidth children in a row. The tree over instances starts at node 0, and ends before the first mesh's.
const uint bvhWidth = 4U;
const uint bvhLeaf = 1U << 31;  // then the link holds a first item, and in its low bits the count less one
const uint bvhCountBits = 1U;
const uint bvhLeafItems = 1U << bvhCountBits;

// Four units in the last place cover the rounding in the box and triangle tests.
const float bvhPadding = 1.0F / 2097152.0F;

struct BvhChild {
    vec3 center;
    uint link;
    vec3 halfExtent;  // negative in an empty slot
    uint unused;
};

struct BvhTriangle {
    vec3 a;
    uint triangle;
    vec3 b;
    uint triangleClass;
    vec3 c;
    uint unused;
};

#ifdef __cplusplus
}  // namespace raygauge::shader
#endif
// NOLINTEND(*-avoid-c-arrays, *-member-init)

#endif
