// Finds the cube map of the object that a ray has hit, in Reflectors::table.
#include "reflections/probes.glsl"
#include "trace/ray.glsl"

uint probeOf(Hit hit) {
    if (!usesProbes()) return 0U;
    uintArray table = uintArray(probeSet.table);
    uint low = 0U;
    for (uint high = table.at[0]; high - low > 1U;) {
        uint middle = (low + high) / 2U;
        if (table.at[1U + 3U * middle] <= hit.triangle) low = middle; else high = middle;
    }
    bool listed = table.at[0] > 0U && hit.triangle - table.at[1U + 3U * low] < table.at[2U + 3U * low];
    return listed ? table.at[table.at[3U + 3U * low] + hit.instance] : 0U;
}
