#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "raygauge/compare.hpp"
#include "raygauge/diff.hpp"
#include "raygauge/fit_lights.hpp"
#include "raygauge/soak.hpp"
#include "raygauge/study.hpp"

// Results as text for a terminal, and as files.
namespace raygauge {

[[nodiscard]] std::string toText(const Report& report);
/// A line for each technique, with its passes' median times.
[[nodiscard]] std::string passesToText(const Report& report);
[[nodiscard]] std::string toText(const ShadowMapInfo& maps);
[[nodiscard]] std::string toText(const Diff& diff);
/// A summary to post on a pull request.
[[nodiscard]] std::string toMarkdown(const Diff& diff);
[[nodiscard]] std::string toText(const Study& study);
[[nodiscard]] std::string toText(const Soak& soak);
[[nodiscard]] std::string toText(const LightFit& fit);

/// A device, and why it lacks each technique that it lacks.
struct DeviceSupport {
    DeviceInfo device;
    std::vector<Technique> techniques;
    std::vector<Skipped> missing;
};

[[nodiscard]] std::string toText(std::span<const DeviceSupport> devices);
[[nodiscard]] std::string toJson(std::span<const DeviceSupport> devices);

struct TechniqueShaders {
    Technique technique;
    std::vector<ShaderStatistics> shaders;  ///< None, if the driver does not tell.
    std::string label = name(technique);    ///< Candidate::name.
    std::vector<Field> settings;            ///< Every rendering option in effect.
};

/// What the driver's compiler said while each technique was set up.
struct ShaderReport {
    Run run;
    std::vector<TechniqueShaders> techniques;
    std::vector<Skipped> skipped;
};

[[nodiscard]] std::string toText(const ShaderReport& report);
[[nodiscard]] std::string toJson(const ShaderReport& report);

/// Writes the pictures, report.csv, report.html and, last, report.json.
void saveComparison(const std::filesystem::path& folder, const Comparison& comparison);

/// Reads a report.json of this or any earlier release. Throws InputError, naming the file, the place and the cause.
[[nodiscard]] Report loadReport(const std::filesystem::path& file);

/// Writes report.html and report.csv for several report.json files, with the pictures that lie beside them.
void saveCombinedReport(const std::filesystem::path& folder, std::span<const std::filesystem::path> files,
                        const Warn& warn = ignoreWarning);

/// Writes NAME.json, NAME.csv, NAME.html and an SVG file for each plot.
void saveStudy(const std::filesystem::path& folder, const Study& study);

/// Writes studies.html, with all of them on one page.
void saveStudyPage(const std::filesystem::path& folder, std::span<const Study> studies);

/// Writes soak.json, soak.csv and soak.html.
void saveSoak(const std::filesystem::path& folder, const Soak& soak);

}  // namespace raygauge
