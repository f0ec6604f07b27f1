// Rays by VK_KHR_ray_query.
#include "trace/hardware.glsl"

#define queryHit(query, committed) \
    hardwareHit(rayQueryGetIntersectionInstanceCustomIndexEXT(query, committed), \
                rayQueryGetIntersectionGeometryIndexEXT(query, committed), \
                rayQueryGetIntersectionPrimitiveIndexEXT(query, committed), \
                rayQueryGetIntersectionBarycentricsEXT(query, committed))

#define foundHit(query) (rayQueryGetIntersectionTypeEXT(query, true) != gl_RayQueryCommittedIntersectionNoneEXT)

Hit closestHit(Ray ray, bool backFaces, bool cutOuts) {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, closestHitFlags(backFaces, cutOuts), maskSeen, ray.origin, 0.0, ray.direction, ray.reach);
    // Without cut-outs this folds to the single Proceed that phones want.
    while (rayQueryProceedEXT(query) && has(featurePrimaryCutOuts)) {
        Hit candidate = queryHit(query, false);
        if (!hitIsCutOut(candidate.triangle, candidate.barycentrics)) rayQueryConfirmIntersectionEXT(query);
    }
    if (!foundHit(query)) return miss;
    return queryHit(query, true);
}

vec3 transmittance(Ray ray, uint walk) {
    vec3 passing = vec3(1.0);
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, shadowFlags(), shadowMask(walk), ray.origin, 0.0, ray.direction, ray.reach);
    while (rayQueryProceedEXT(query) && shadowsAskMaterials()) {
        Hit candidate = queryHit(query, false);
        vec3 share = hitTransmittance(candidate.triangle, candidate.barycentrics);
        if (share == vec3(0.0)) rayQueryConfirmIntersectionEXT(query);
        if (has(featureDimming)) passing *= share;
    }
    if (filteredSignals != 0U && foundHit(query)) blockerDistance = rayQueryGetIntersectionTEXT(query, true);
    return foundHit(query) ? vec3(0.0) : passing;
}
