// Gives the files under shading/ the names that they read the scene by. The renderer puts the version, the extensions
// and the values of Vulkan's specialization constants in front.
#include "opengl/units.h"
#include "probe_layout.h"

layout(std140, binding = blockFrame) uniform FrameBlock {
    Frame frame;
};

layout(std140, binding = blockProbeSet) uniform ProbeBlock {
    ProbeSet probeSet;
};

#define ARRAY_OF(Type, name, storage) \
    layout(std430, binding = storage) restrict readonly buffer name##Block { \
        Type name[]; \
    }

ARRAY_OF(VertexPosition, positions, storagePositions);
ARRAY_OF(VertexAttributes, attributes, storageAttributes);
ARRAY_OF(VertexExtras, extras, storageExtras);
ARRAY_OF(Instance, instances, storageInstances);
ARRAY_OF(Material, materials, storageMaterials);
ARRAY_OF(TextureSlot, textureSlots, storageTextureSlots);
ARRAY_OF(Light, lights, storageLights);
ARRAY_OF(uint, lightCells, storageLightCells);
ARRAY_OF(LightShadow, lightShadows, storageLightShadows);
ARRAY_OF(ShadowView, shadowViews, storageShadowViews);

// OpenGL 4.5 cannot index textures freely, so those of the material and the probe are bound between draws.
layout(binding = unitFirstSlot) uniform sampler2D slotTextures[slotCount];
layout(binding = unitSkyBackground) uniform samplerCube skyBackground;
layout(binding = unitSkySpecular) uniform samplerCube skySpecular;
layout(binding = unitSkyIrradiance) uniform samplerCube skyIrradiance;
layout(binding = unitShadowAtlas) uniform sampler2DShadow shadowAtlas;
layout(binding = unitProbe) uniform samplerCube probeMap;

#define vertexIndex uint(gl_VertexID)
#define instanceIndex uint(gl_BaseInstanceARB + gl_InstanceID)

bool has(uint anyOfFeatures) {
    return (features & anyOfFeatures) != 0U;
}

bool shows(uint debugView) {
    return features >> debugViewShift == debugView;
}

vec4 textureFiltered(uint slot, uint index, vec2 uv, vec2 dx, vec2 dy) {
    return textureGrad(slotTextures[slot], uv, dx, dy);
}

vec4 textureFullSize(uint slot, uint index, vec2 uv) {
    return textureLod(slotTextures[slot], uv, 0.0);
}

vec4 probeTexel(uint probe, vec3 direction) {
    return textureLod(probeMap, direction, 0.0);
}
