#include <fmt/core.h>

#include "report/formats.hpp"
#include "report/page.hpp"
#include "report/tables.hpp"

namespace raygauge {
namespace {

Series overLoops(const Soak& soak, std::string name,
                 const std::function<std::optional<double>(const SoakLoop&)>& read) {
    Series series{std::move(name)};
    double minutes = 0.0;
    for (const SoakLoop& loop : soak.loops) {
        minutes += loop.seconds / 60;
        if (const std::optional<double> value = read(loop)) series.points.push_back({minutes, *value});
    }
    return series;
}

std::vector<Plot> plots(const Soak& soak) {
    std::vector<Plot> result{{.name = "fps",
                              .title = "Frame rate",
                              .x = {"Minutes"},
                              .y = {"Frames a second"},
                              .series = {overLoops(soak, soak.label, &SoakLoop::fps)}}};
    for (const Quantity quantity : allQuantities) {
        const auto [title, unit] = wordsFor(quantity);
        Plot plot{std::string(title), fmt::format("Mean {}", title), {"Minutes"}, {std::string(unit)}};
        for (size_t sensor = 0; sensor < soak.sensors.size(); ++sensor) {
            if (soak.sensors[sensor].quantity != quantity) continue;
            Series series =
                overLoops(soak, soak.sensors[sensor].name, [&](auto& loop) { return loop.readings[sensor]; });
            series.color = series.shape = static_cast<uint32_t>(plot.series.size());
            plot.series.push_back(std::move(series));
        }
        if (!plot.series.empty()) result.push_back(std::move(plot));
    }
    return result;
}

}  // namespace

std::string toHtml(const Soak& soak) {
    const std::string loops = plotGrid(plots(soak)) + resultTable(soak).toHtml() + bulletList(footnotes(soak));
    return page(soak.run.scene.name,
                opening("Raygauge soak", answer(soak), soak.run) +
                    section("Loops", "Stability is the worst loop's frame rate over the best one's.", loops) +
                    section("Settings", "The rendering options in effect.", definitionList(soak.settings)) +
                    runSection(soak.run));
}

}  // namespace raygauge
