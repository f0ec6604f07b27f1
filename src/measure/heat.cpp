#include "measure/heat.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "measure/words.hpp"

namespace raygauge {
namespace {

// Two thresholds, so that one wait buys more than one round.
constexpr double hotHeadroom = 0.9;
constexpr double cooledHeadroom = 0.8;

std::string heatInWords(const ThermalState& state) {
    std::string words;
    if (state.temperature) words += fmt::format(", {:.0f} °C", *state.temperature);
    if (state.headroom) words += fmt::format(", headroom {:.2f}", *state.headroom);
    return words;
}

}  // namespace

void waitWhenHot(Bench& bench, double limitSeconds, std::function<void()> pause) {
    const auto waitedMs = std::make_shared<double>(0.0);
    bench.coolDown = [plain = bench, waitedMs, limitMs = 1000 * limitSeconds, pause = std::move(pause)] {
        bool waited = false;
        while (*waitedMs < limitMs && !plain.interrupted()) {
            const ThermalState state = plain.readThermal();
            if (!state.throttled && state.headroom < (waited ? cooledHeadroom : hotHeadroom)) break;
            plain.progress(fmt::format("Waiting for the device to cool, at most {:.0f} s more{}",
                                       (limitMs - *waitedMs) / 1000, heatInWords(state)));
            const double start = plain.clockMs();
            pause();
            *waitedMs += plain.clockMs() - start;
            waited = true;
        }
        return waited;
    };
    bench.clockMs = [clockMs = bench.clockMs, waitedMs] { return clockMs() - *waitedMs; };
}

void addThermalWarnings(const Bench& bench, Run& run, std::span<const ThermalState> states) {
    const auto warnOf = [&](bool ThermalState::* trouble, std::string_view warning) {
        if (std::ranges::any_of(states, trouble)) warnOnce(bench, run, warning);
    };
    warnOf(&ThermalState::throttled, "The device throttled while it was timed, so these are a hot device's times.");
    if (bench.station || bench.device.tileBased) {  // a laptop at the desk is meant to be plugged in
        warnOf(&ThermalState::charging,
               "The device was charging while it was timed, which warms it and hides the power that it draws.");
    }
}

}  // namespace raygauge
