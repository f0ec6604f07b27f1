// Gives the files under shading/ the names that they read the scene by.
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_null_initializer : require

#include "vulkan/arrays.glsl"
#include "layout.h"

layout(constant_id = constantFeatures) const uint features = 0U;
layout(constant_id = constantLightBudget) const uint lightBudget = 0U;  // 0 is no limit
layout(constant_id = constantFirstHit) const uint firstHitChoice = firstHitRays;
layout(constant_id = constantShadows) const uint shadowChoice = shadowsRays;
layout(constant_id = constantReflections) const uint reflectionChoice = reflectionsRays;
layout(constant_id = constantShadowFilter) const uint shadowFilter = shadowFilterPcf;
layout(constant_id = constantShadowSamples) const uint shadowSamples = 0U;
layout(constant_id = constantOcclusion) const uint occlusionChoice = 0U;
layout(constant_id = constantSplitSignals) const uint splitSignals = 0U;
layout(constant_id = constantFilteredSignals) const uint filteredSignals = 0U;
layout(constant_id = constantHalfPrecision) const uint halfPrecision = 0U;
layout(constant_id = constantBeams) const uint allowsBeams = 0U;
layout(constant_id = constantLightBuffers) const uint lightBufferUse = lightBuffersNone;

layout(binding = bindingFrame) uniform FrameBlock {
    Frame frame;
    Addresses addresses;
};

ARRAY_OF(uint, 4);
ARRAY_OF(VertexPosition, 16);
ARRAY_OF(VertexAttributes, 16);
ARRAY_OF(VertexExtras, 16);
ARRAY_OF(Material, 16);
ARRAY_OF(TextureSlot, 16);
ARRAY_OF(Instance, 16);
ARRAY_OF(Light, 16);
ARRAY_OF(LightShadow, 8);
ARRAY_OF(ShadowView, 16);
ARRAY_OF(BvhChild, 16);
ARRAY_OF(BvhTriangle, 16);

#define indices uintArray(addresses.indices).at
#define positions VertexPositionArray(addresses.positions).at
#define attributes VertexAttributesArray(addresses.attributes).at
#define extras VertexExtrasArray(addresses.extras).at
#define materials MaterialArray(addresses.materials).at
#define textureSlots TextureSlotArray(addresses.textureSlots).at
#define instances InstanceArray(addresses.instances).at
#define lights LightArray(addresses.lights).at
#define lightCells uintArray(addresses.lightCells).at
#define lightShadows LightShadowArray(addresses.lightShadows).at
#define shadowViews ShadowViewArray(addresses.shadowViews).at
#define bvhChildren BvhChildArray(addresses.bvhChildren).at
#define bvhTriangles BvhTriangleArray(addresses.bvhTriangles).at
#define meshTable uintArray(addresses.meshTable).at

layout(binding = bindingTextures) uniform sampler2D textures[];
layout(binding = bindingSkyBackground) uniform samplerCube skyBackground;
layout(binding = bindingSkySpecular) uniform samplerCube skySpecular;
layout(binding = bindingSkyIrradiance) uniform samplerCube skyIrradiance;
layout(binding = bindingShadowAtlas) uniform sampler2DShadow shadowAtlas;
layout(binding = bindingShadowDepths) uniform sampler2D shadowDepths;

bool has(uint anyOfFeatures) {
    return (features & anyOfFeatures) != 0U;
}

bool shows(uint debugView) {
    return features >> debugViewShift == debugView;
}

// Whether the effect is kept apart from the rest of the picture, for later passes.
bool splits(uint effect) {
    return (splitSignals >> effect & 1U) != 0U;
}

// `slot` is for an API that binds textures by slot, and not by index.
vec4 textureFiltered(uint slot, uint index, vec2 uv, vec2 dx, vec2 dy) {
    return textureGrad(textures[nonuniformEXT(index)], uv, dx, dy);
}

vec4 textureFullSize(uint slot, uint index, vec2 uv) {
    return textureLod(textures[nonuniformEXT(index)], uv, 0.0);
}
