#include "measure/reference_race.hpp"

#include <cmath>

#include "measure/reference.hpp"

namespace raygauge {
namespace {

double sampleMs(const Bench& bench, const Workload& workload) {
    Settings settings = referenceSettings(workload.settings, ReferenceKind::Soft);
    settings.width = 480;
    settings.height = 270;
    settings.samples = 1;
    settings.soft = true;
    const Pose pose(workload.scene.scene(), workload.shot.time);
    try {
        const auto renderer = bench.createRenderer({Method::Full, softTracer(bench)}, workload.scene, settings);
        double fastestMs = HUGE_VAL;
        for (uint32_t index = 0; index < 3; ++index) {  // the first may still compile
            const double start = bench.clockMs();
            renderer->submit(pose, workload.shot.viewIn(pose), {.soft = {.index = index}});
            renderer->finish();
            fastestMs = std::min(fastestMs, bench.clockMs() - start);
        }
        return fastestMs;
    } catch (const DeviceError&) {
        return HUGE_VAL;
    }
}

}  // namespace

bool drawsReferenceFaster(const Bench& challenger, const Bench& bench, const Workload& workload) {
    if (challenger.device.software) return false;
    return bench.device.software || sampleMs(challenger, workload) < sampleMs(bench, workload);
}

}  // namespace raygauge
