// Keeps a subgroup's lanes in step where the stage allows it. Elsewhere each lane is a subgroup of its own.
#ifndef LANES_GLSL
#define LANES_GLSL

#ifdef COOPERATIVE_LANES
#define anyLane subgroupAny
#define lowestOfLanes subgroupMin
#else
#define anyLane(condition) (condition)
#define lowestOfLanes(value) (value)
#endif

#endif
