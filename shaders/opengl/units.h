// Where the OpenGL renderer binds things. Both C++ and GLSL read this.
#ifndef RAYGAUGE_OPENGL_UNITS_H
#define RAYGAUGE_OPENGL_UNITS_H

#ifdef __cplusplus
namespace raygauge::shader {
#endif

const int blockFrame = 0;
const int blockProbeSet = 1;

const int storagePositions = 0;
const int storageAttributes = 1;
const int storageExtras = 2;
const int storageInstances = 3;
const int storageMaterials = 4;
const int storageTextureSlots = 5;
const int storageLights = 6;
const int storageLightCells = 7;
const int storageLightShadows = 8;
const int storageShadowViews = 9;
const int storageCount = 10;  // of those that raster shaders read

const int storageRest = 10;
const int storageDeformJobs = 11;
const int storageJoints = 12;
const int storageMorphs = 13;

const int unitFirstSlot = 0;  // then one for each of a material's texture slots
const int unitSkyBackground = 8;
const int unitSkySpecular = 9;
const int unitSkyIrradiance = 10;
const int unitShadowAtlas = 11;
const int unitProbe = 12;

const int imageLatest = 0;
const int imageMean = 1;

#ifdef __cplusplus
}  // namespace raygauge::shader
#endif

#endif
