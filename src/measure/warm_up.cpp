#include "measure/warm_up.hpp"

#include <algorithm>

#include "raygauge/statistics.hpp"

namespace raygauge {

void raiseClocks(const Bench& bench, const std::function<void()>& frame) {
    const double end = bench.clockMs() + (bench.device.software ? 0 : 300);
    while (bench.clockMs() < end && !bench.interrupted()) frame();
}

double warmMedian(const Bench& bench, const std::function<double()>& frame) {
    raiseClocks(bench, frame);
    std::vector<double> times(bench.device.software ? 1 : 9);
    std::ranges::generate(times, frame);
    return percentile(times, 50);
}

}  // namespace raygauge
