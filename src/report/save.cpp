#include <fmt/core.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "io/codecs.hpp"
#include "io/disk.hpp"
#include "io/gltf/base64.hpp"
#include "io/output_set.hpp"
#include "raygauge/files.hpp"
#include "report/formats.hpp"
#include "report/targets_page.hpp"
#include "report/tune/formats.hpp"

namespace raygauge {
namespace {

namespace fs = std::filesystem;

/// Up to here the page carries its pictures inside it. Beyond, a browser is better off with separate files.
constexpr size_t mostEmbeddedBytes = 48U << 20U;

/// A comparison replaces a combined page with its pictures. That page may be made from the comparison, and keeps it.
constexpr const char* comparisonSeries = "compare";
constexpr const char* combinedSeries = "compare/combined";

/// The bytes of PNG files, by name.
using Pictures = std::map<std::string, std::string>;

std::vector<std::string> picturesNamedIn(const Report& report) {
    std::vector<std::string> names{report.referenceImage};
    for (const Result& result : report.results) {
        names.insert(names.end(), {result.image, result.heatMap, result.clip});
        for (const EffectError& error : result.effectErrors) {
            if (std::ranges::count(names, error.heatMap) == 0) names.push_back(error.heatMap);
        }
    }
    for (const YardstickMark& mark : report.yardstick) names.push_back(mark.image);
    for (const ReportedView& view : report.views) {
        if (view.referenceImage != report.referenceImage) names.push_back(view.referenceImage);
    }
    std::erase(names, "");
    return names;
}

Pictures encodePictures(const std::map<std::string, Image8>& images) {
    Pictures pictures;
    for (const auto& [name, image] : images) {
        if (image.pixels.empty() || image.pixels.size() != size_t{image.width} * image.height) {
            throw OutputError(fmt::format("cannot write {}: its pixels do not match its size", name));
        }
        pictures[name];
    }
    parallelFor(pictures.size(), [&](size_t index) {
        auto& [name, bytes] = *std::next(pictures.begin(), static_cast<ptrdiff_t>(index));
        bytes = encodePng(images.at(name));
    });
    return pictures;
}

Pictures readPicturesBeside(const Report& report, const fs::path& folder, const Warn& warn) {
    const std::vector<std::string> names = picturesNamedIn(report);
    Pictures pictures;
    size_t missing = 0;
    for (const std::string& name : names) {
        const fs::path file = folder / name;
        if (std::error_code ignored; isPictureName(name) && fs::is_regular_file(file, ignored)) {
            pictures[name] = within(file.string(), [&] { return readFile(file); });
        } else {
            ++missing;
        }
    }
    if (missing > 0) {
        warn(fmt::format("{} of the report's {} pictures are not in {}, so the page leaves them out", missing,
                         names.size(), folder.empty() ? "." : folder.string()));
    }
    return pictures;
}

/// 0.1.0 marked no file, and some file systems cannot. Then the last report.json tells which pictures are its own:
/// those that it names, if they were written just before it.
void supersedeUnmarkedPictures(OutputSet& outputs, const fs::path& folder) {
    const fs::path file = folder / "report.json";
    if (std::ranges::count(markedOutputs(folder, comparisonSeries), file) > 0) return;
    std::vector<std::string> names;
    try {
        names = picturesNamedIn(parseReport(peekFile(file)));
    } catch (const InputError&) {
        return;
    }
    for (const std::string& name : names) {
        std::error_code error;
        if (!isPictureName(name) || !fs::is_regular_file(fs::symlink_status(folder / name, error))) continue;
        const auto age = fs::last_write_time(file, error) - fs::last_write_time(folder / name, error);
        if (age >= std::chrono::seconds(0) && age < std::chrono::minutes(1)) outputs.supersede(folder / name);
    }
}

/// Gives the name of a picture's file beside the page. It is called only if they are too large to embed.
using FileOf = std::function<std::string(size_t run, const std::string& name)>;

std::string ownName(size_t /*run*/, const std::string& name) {
    return name;
}

std::vector<PictureUrls> pictureUrls(std::span<const Pictures> pictures, const FileOf& fileOf) {
    size_t total = 0;
    for (const Pictures& ofRun : pictures) {
        for (const auto& [name, bytes] : ofRun) total += bytes.size();
    }
    std::vector<PictureUrls> urls(pictures.size());
    for (size_t run = 0; run < pictures.size(); ++run) {
        for (const auto& [name, bytes] : pictures[run]) {
            urls[run][name] =
                total <= mostEmbeddedBytes ? "data:image/png;base64," + gltf::toBase64(bytes) : fileOf(run, name);
        }
    }
    return urls;
}

void addPage(OutputSet& outputs, std::span<const Report> reports, std::span<const Pictures> pictures,
             const FileOf& fileOf, std::string_view preface = {}) {
    const std::vector<PictureUrls> urls = pictureUrls(pictures, fileOf);
    outputs.add("report.csv", toCsv(reports));
    outputs.add("report.html", toHtml(reports, urls, preface));
}

void saveCombined(const fs::path& folder, std::span<const fs::path> files, const Warn& warn, std::string_view preface) {
    std::vector<Report> reports;
    std::vector<Pictures> pictures;
    for (const fs::path& file : files) {
        reports.push_back(loadReport(file));
        pictures.push_back(readPicturesBeside(reports.back(), file.parent_path(), warn));
    }
    OutputSet outputs(folder, combinedSeries);
    const auto fileOf = [&](size_t run, const std::string& name) {
        if (std::error_code ignored; fs::equivalent(files[run].parent_path() / name, folder / name, ignored))
            return name;
        std::string copy = fmt::format("run-{}-{}", run + 1, name);
        outputs.add(copy, pictures[run].at(name));
        return copy;
    };
    addPage(outputs, reports, pictures, fileOf, preface);
    outputs.commit();
}

}  // namespace

bool isPictureName(std::string_view name) {
    return name.ends_with(".png") && name.find_first_of(std::string_view("/\\:%?#\0", 7)) == std::string_view::npos;
}

void saveComparison(const fs::path& folder, const Comparison& comparison) {
    const Pictures pictures = encodePictures(comparison.pictures);
    OutputSet outputs(folder, comparisonSeries);
    for (const auto& [name, bytes] : pictures) outputs.add(name, bytes);
    addPage(outputs, {&comparison.report, 1}, {&pictures, 1}, ownName);
    outputs.add("report.json", toJson(comparison.report));
    supersedeUnmarkedPictures(outputs, folder);
    outputs.commit();
}

void saveTuning(const fs::path& folder, const Tuning& tuning) {
    require(!tuning.results().empty(), "the tuning has no results to save");
    const Pictures pictures = encodePictures(tuning.comparison.pictures);
    OutputSet outputs(folder, "tune");
    for (const auto& [name, bytes] : pictures) outputs.add(name, bytes);
    outputs.add("tune.html", toHtml(tuning, pictureUrls({&pictures, 1}, ownName).front()));
    outputs.add("tuned.toml", toToml(tuning));
    outputs.add("tune.json", toJson(tuning));
    outputs.commit();
}

void saveCombinedReport(const fs::path& folder, std::span<const fs::path> files, const Warn& warn) {
    saveCombined(folder, files, warn, {});
}

void saveTargetsReport(const fs::path& folder, std::span<const TargetSummary> targets) {
    std::vector<fs::path> files;
    for (const TargetSummary& target : targets) {
        if (!target.page.empty()) files.push_back(target.page.parent_path() / "report.json");
    }
    const bool anyFailed = std::ranges::any_of(targets, [](auto& target) { return !target.failure.empty(); });
    // The pictures have only just been written, so none is missing.
    saveCombined(folder, files, ignoreWarning, anyFailed ? "<article>" + targetsHeader(targets) + "</article>\n" : "");
}

void saveTargetsPage(const fs::path& folder, std::span<const TargetSummary> targets) {
    OutputSet outputs(folder, combinedSeries);
    outputs.add("report.html", toHtml(targets, folder));
    outputs.commit();
}

void saveStudy(const fs::path& folder, const Study& study) {
    const std::string name = word(study.kind);
    OutputSet outputs(folder, "study/" + name);
    for (const Plot& plot : study.plots) outputs.add(fmt::format("{}-{}.svg", name, plot.name), toSvg(plot));
    outputs.add(name + ".csv", toCsv(study));
    outputs.add(name + ".html", toHtml({&study, 1}));
    outputs.add(name + ".json", toJson(study));
    outputs.commit();
}

void saveStudyPage(const fs::path& folder, std::span<const Study> studies) {
    OutputSet outputs(folder, "studies");
    outputs.add("studies.html", toHtml(studies));
    outputs.commit();
}

void saveSoak(const fs::path& folder, const Soak& soak) {
    OutputSet outputs(folder, "soak");
    outputs.add("soak.csv", toCsv(soak));
    outputs.add("soak.html", toHtml(soak));
    outputs.add("soak.json", toJson(soak));
    outputs.commit();
}

}  // namespace raygauge
