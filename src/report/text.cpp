#include <fmt/core.h>

#include <algorithm>

#include "base/printable.hpp"
#include "measure/words.hpp"
#include "raygauge/report.hpp"
#include "report/settings_table.hpp"
#include "report/tables.hpp"
#include "report/view_section.hpp"

namespace raygauge {
namespace {

std::string warnings(const Run& run) {
    return paragraph(run.warnings, "WARNING: ");
}

std::string falloffInWords(const Falloff& falloff) {
    if (falloff.curve == FalloffCurve::Gltf) return word(falloff.curve);
    return fmt::format("{} {:.3g},{:.3g},{:.3g}", word(falloff.curve), falloff.alpha, falloff.beta, falloff.gamma);
}

Cell medianRange(const Lighting& lighting) {
    std::vector<double> ranges;
    for (const Light& light : lighting.lights) {
        if (light.range && light.type != LightType::Directional) ranges.push_back(*light.range);
    }
    return ranges.empty() ? Cell{} : Cell{percentile(ranges, 50), fmt::format("{:.3g} m", percentile(ranges, 50))};
}

/// Drivers give dozens of figures for a few shaders, so each shader gets a column.
Table figureTable(std::span<const ShaderStatistics> shaders) {
    std::vector<std::string> figures;
    for (const ShaderStatistics& shader : shaders) {
        for (const auto& [figure, value] : shader.figures) {
            if (std::ranges::count(figures, figure) == 0) figures.push_back(figure);
        }
    }
    Table table;
    for (const std::string& figure : figures) {
        table.addRow();
        table.add("shader", {figure});
        for (size_t index = 0; index < shaders.size(); ++index) {
            const auto& given = shaders[index].figures;
            const auto found = std::ranges::find(given, figure, &std::pair<std::string, double>::first);
            table.add(std::to_string(index + 1),
                      found != given.end() ? Cell{found->second, fmt::format("{:.10g}", found->second)} : Cell{});
        }
    }
    return table;
}

}  // namespace

std::string toText(const Report& report) {
    std::string result = printable(runInWords(report.run));
    if (!report.results.empty()) {
        const size_t frames = report.results.front().frameMs.samples.size();
        result +=
            fmt::format("\nMedians of {} frame{}\n\n{}", frames, frames == 1 ? "" : "s", resultTable(report).toText());
        if (const std::optional<Table> causes = effectTable(report)) result += "\n" + causes->toText();
        if (const std::optional<Table> motion = historyTable(report)) result += "\n" + motion->toText();
        result += viewsToText(report);
        const bool anyOverride = std::ranges::any_of(
            report.results, [](const Result& each) { return each.spelling.find('+') != std::string::npos; });
        const std::optional<Table> settings = settingsTable(report).differing;
        if (anyOverride && settings) result += "\nSettings that differ\n\n" + settings->toText();
    }
    return result + paragraph(footnotes(report)) + warnings(report.run) + "\n" + printable(answer(report)) + "\n";
}

std::string passesToText(const Report& report) {
    if (!report.run.device.timestamps) return "No pass has a time, since the device has no timestamps.\n";
    return "GPU ms by pass\n" + passTable(report).toText();
}

std::string toText(const Study& study) {
    std::string result = fmt::format("{}: {}\n{}\n\n{}", word(study.kind), study.title,
                                     printable(runInWords(study.run)), resultTable(study).toText());
    for (const Finding& finding : study.findings) {
        result += fmt::format("\nPublished: {}\nHere:      {}\n           -> {}\n", finding.published, finding.measured,
                              word(finding.verdict));
    }
    return result + paragraph(footnotes(study)) + warnings(study.run) +
           fmt::format("\nVerdict: {}\n", word(study.verdict()));
}

std::string toText(const Soak& soak) {
    return fmt::format("{}\n\n{}{}{}\n{}\n", printable(runInWords(soak.run)), resultTable(soak).toText(),
                       paragraph(footnotes(soak)), warnings(soak.run), printable(answer(soak)));
}

std::string toText(const LightFit& fit) {
    Table table;
    const auto addRow = [&](const char* stage, const FittedLighting& row) {
        table.addRow();
        table.add("lights", {stage});
        table.add("falloff", {falloffInWords(row.lighting.falloff)});
        table.add("median range", medianRange(row.lighting));
        table.add("shadow rays", countCell(row.shadowRays));
        table.add("change",
                  changeCell(static_cast<double>(fit.authored.shadowRays), static_cast<double>(row.shadowRays)));
        table.add("GPU ms", msCell(row.gpuMs));
        table.add("FLIP", fixedCell(row.flip, 4));
        if (row.otherFlip) table.add("worst other camera", fixedCell(row.otherFlip, 4));
        table.add("", {row.withinLimit ? "" : "cannot keep the limit"});
    };
    addRow("before", fit.authored);
    for (const FittedLighting& each : fit.fits) addRow("after", each);
    return fmt::format("{} on {}\nMeans over the views, at exposure {:.4g}, for a FLIP limit of {:g}\n\n{}{}",
                       name(referenceTechnique), deviceInWords(fit.device), fit.exposure, fit.maxFlip, table.toText(),
                       fit.device.software ? fmt::format("\n{}\n", softwareCaveat) : "");
}

std::string toText(const ShaderReport& report) {
    std::string result = printable(runInWords(report.run)) + "\n";
    for (const TechniqueShaders& technique : report.techniques) {
        const std::vector<ShaderStatistics>& shaders = technique.shaders;
        result += fmt::format("\n{}{}\n", printable(technique.label),
                              shaders.empty() ? " builds; the driver gives no figures" : "");
        for (size_t index = 0; index < shaders.size(); ++index) {
            result += fmt::format("  {}: {}, {}\n", index + 1, shaders[index].pipeline, shaders[index].stage);
        }
        if (!shaders.empty()) result += figureTable(shaders).toText();
    }
    return result + paragraph(skippedInWords(report.skipped));
}

std::string toText(std::span<const DeviceSupport> devices) {
    std::string result;
    for (const auto& [device, techniques, missing] : devices) {
        result += fmt::format("{}{}: {}\n   {}, Vulkan {}, {} MiB{}\n", result.empty() ? "" : "\n", device.index,
                              deviceInWords(device), device.driver, device.vulkanVersion, device.memoryBytes >> 20U,
                              device.tileBased ? ", tile-based" : "");
        if (device.inadequacy) {
            result += fmt::format("   Cannot be used: {}\n", *device.inadequacy);
            continue;
        }
        for (const Technique technique : techniques) result += fmt::format("   {:<20}yes\n", name(technique));
        for (const Skipped& each : missing) result += fmt::format("   {:<20}no: {}\n", each.label, each.reason);
    }
    return result;
}

}  // namespace raygauge
