#pragma once

#include "raygauge/scene.hpp"

// A skinned figure, 1.8 m tall, that runs on the spot towards +Z.
namespace raygauge::arena {

/// Returns the mesh, which any number of runners may show.
uint32_t addRunnerMesh(Scene& scene, uint32_t bodyMaterial, uint32_t tunicMaterial);

struct Gait {
    float loopSeconds = 1.0F;
    int strides = 1;     // in the loop, each with both feet
    double phase = 0.0;  // in strides
    bool holdsHandOut = false;
};

/// Stands a runner on the node `ground`. Returns its right hand, whose +Z points up if it is held out.
uint32_t addRunner(Scene& scene, Animation& animation, uint32_t mesh, uint32_t ground, const Gait& gait);

}  // namespace raygauge::arena
