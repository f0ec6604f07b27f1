#include <fmt/core.h>
#include <unistd.h>

#include "base/parallel.hpp"
#include "io/disk.hpp"
#include "io/gltf/base64.hpp"
#include "raygauge/files.hpp"
#include "report/formats.hpp"

namespace raygauge {
namespace {

namespace fs = std::filesystem;

/// Up to here the page carries its pictures inside it. Beyond, a browser is better off with separate files.
constexpr uintmax_t mostEmbeddedBytes = 48U << 20U;

/// Holds a run's files until all are written, so that a full disk leaves the run before it whole.
class Staging {
public:
    explicit Staging(const fs::path& folder) : path_(folder / fmt::format("unfinished-{}", getpid())) {}
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    [[nodiscard]] const fs::path& path() const { return path_; }

    void commit() const {
        const std::vector<fs::path> files(fs::directory_iterator(path_), {});
        for (const fs::path& file : files) {
            const fs::path target = path_.parent_path() / file.filename();
            std::error_code error;
            fs::rename(file, target, error);
            if (error) throw OutputError(fmt::format("cannot write {}: {}", target.string(), error.message()));
        }
    }

private:
    fs::path path_;
};

std::string readPicture(const fs::path& file) {
    try {
        return readFile(file);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", file.string(), error.what()));
    }
}

/// Only plain names count, so that a report from elsewhere cannot draw other files into the page.
std::vector<fs::path> picturesBeside(const Report& report, const fs::path& folder, const Warn& warn) {
    std::vector<std::string> names{report.referenceImage};
    for (const Result& result : report.results) names.insert(names.end(), {result.image, result.heatMap});
    std::erase(names, "");

    std::vector<fs::path> files;
    for (const std::string& name : names) {
        std::error_code error;
        const bool plain = name.ends_with(".png") && name.find_first_of("/\\:%?#") == std::string::npos;
        if (plain && fs::is_regular_file(folder / name, error)) files.push_back(folder / name);
    }
    if (files.size() < names.size()) {
        warn(fmt::format("{} of the report's {} pictures are not in {}, so the page leaves them out",
                         names.size() - files.size(), names.size(), folder.empty() ? "." : folder.string()));
    }
    return files;
}

void savePage(const fs::path& folder, std::span<const Report> reports,
              std::span<const std::vector<fs::path>> pictures) {
    uintmax_t bytes = 0;
    for (const std::vector<fs::path>& files : pictures) {
        for (const fs::path& file : files) bytes += fs::file_size(file);
    }
    std::vector<PictureUrls> urls(reports.size());
    for (size_t run = 0; run < reports.size(); ++run) {
        for (const fs::path& file : pictures[run]) {
            std::string& url = urls[run][file.filename()];
            if (bytes <= mostEmbeddedBytes) {
                url = "data:image/png;base64," + gltf::toBase64(readPicture(file));
            } else if (file == folder / file.filename()) {
                url = file.filename();
            } else {
                url = fmt::format("run-{}-{}", run + 1, file.filename().string());
                saveFile(folder / url, readPicture(file));
            }
        }
    }
    saveFile(folder / "report.csv", toCsv(reports));
    saveFile(folder / "report.html", toHtml(reports, urls));
}

}  // namespace

void saveComparison(const fs::path& folder, const Comparison& comparison) {
    const Staging staging(folder);
    parallelFor(comparison.pictures.size(), [&](size_t index) {
        const auto& [name, picture] = *std::next(comparison.pictures.begin(), static_cast<ptrdiff_t>(index));
        savePng(staging.path() / name, picture);
    });
    const std::vector<fs::path> pictures = picturesBeside(comparison.report, staging.path(), ignoreWarning);
    savePage(staging.path(), {&comparison.report, 1}, {&pictures, 1});
    saveFile(staging.path() / "report.json", toJson(comparison.report));
    staging.commit();
}

void saveCombinedReport(const fs::path& folder, std::span<const fs::path> files, const Warn& warn) {
    std::vector<Report> reports;
    std::vector<std::vector<fs::path>> pictures;
    for (const fs::path& file : files) {
        reports.push_back(loadReport(file));
        pictures.push_back(picturesBeside(reports.back(), file.parent_path(), warn));
    }
    savePage(folder, reports, pictures);
}

void saveStudy(const fs::path& folder, const Study& study) {
    const std::string name = word(study.kind);
    for (const Plot& plot : study.plots) saveFile(folder / fmt::format("{}-{}.svg", name, plot.name), toSvg(plot));
    saveFile(folder / (name + ".csv"), toCsv(study));
    saveFile(folder / (name + ".html"), toHtml({&study, 1}));
    saveFile(folder / (name + ".json"), toJson(study));
}

void saveStudyPage(const fs::path& folder, std::span<const Study> studies) {
    saveFile(folder / "studies.html", toHtml(studies));
}

void saveSoak(const fs::path& folder, const Soak& soak) {
    saveFile(folder / "soak.csv", toCsv(soak));
    saveFile(folder / "soak.html", toHtml(soak));
    saveFile(folder / "soak.json", toJson(soak));
}

}  // namespace raygauge
