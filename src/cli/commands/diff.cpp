#include <fmt/core.h>

#include "base/require.hpp"
#include "cli/console.hpp"
#include "cli/gate.hpp"
#include "cli/paths.hpp"
#include "cli/values.hpp"
#include "raygauge/files.hpp"
#include "raygauge/report.hpp"
#include "report/formats.hpp"

namespace raygauge::cli {
namespace {

struct DiffRequest {
    std::filesystem::path before;
    std::filesystem::path after;
    std::vector<std::filesystem::path> repeats;
    std::filesystem::path markdown;
    DiffOptions options;
    bool noTimes = false;
};

/// A report under another name may have been copied from its folder, and then the picture beside it is not its own.
std::optional<Image8> referencePicture(const Report& report, const std::filesystem::path& file) {
    if (file.filename() != "report.json" || !isPictureName(report.referenceImage)) return std::nullopt;
    try {
        return loadImage8(file.parent_path() / report.referenceImage);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::optional<double> flipBetween(const std::optional<Image8>& a, const std::optional<Image8>& b) {
    if (!a || !b || a->width != b->width || a->height != b->height) return std::nullopt;
    return mean(FlipReference(*a).errorOf(*b));
}

Exit run(const DiffRequest& request) {
    if (!request.markdown.empty()) requireWritableFile(request.markdown, std::to_array<std::string_view>({".md"}));
    const Report before = loadReport(reportFile(request.before));
    const Report after = loadReport(reportFile(request.after));
    DiffOptions options = request.options;
    options.times = !request.noTimes;
    if (request.noTimes && !request.repeats.empty())
        printWarning("--repeat measures the noise of times, so it has no effect with --no-times");
    for (const std::filesystem::path& repeat : request.repeats)
        options.repeats.push_back(loadReport(reportFile(repeat)));
    if (before.run.version != after.run.version) {
        options.referenceChange = flipBetween(referencePicture(before, reportFile(request.before)),
                                              referencePicture(after, reportFile(request.after)));
    }
    const Diff result = within(fmt::format("{} and {}", request.before.string(), request.after.string()),
                               [&] { return diff(before, after, options); });
    if (!request.markdown.empty()) saveFile(request.markdown, toMarkdown(result));
    printResult(toText(result));
    return result.regressed() ? Exit::CheckFailed : Exit::Done;
}

}  // namespace

Command diffCommand() {
    const auto request = std::make_shared<DiffRequest>();
    return {"diff",
            "Exit with 1 if time or error got worse between two runs of compare",
            {required(fileOption("OLD", "", "A report.json, or the folder that holds it", request->before)),
             required(fileOption("NEW", "", "Another, of the same scene, settings and device", request->after)),
             switchOption("counts", "Also judge rays and memory, and accept an edited scene", request->options.counts),
             noTimesOption(request->noTimes),
             toleranceOption(request->options),
             allowOption(request->options),
             fileOption("markdown", "FILE.md", "Also write a summary for a pull request", request->markdown),
             {.name = "repeat",
              .placeholder = "REPORT",
              .help = "Another run of OLD's command, to measure how far runs differ; may be repeated",
              .set = [request](std::string_view file) { request->repeats.emplace_back(file); },
              .repeats = true}},
            [request] { return run(*request); }};
}

}  // namespace raygauge::cli
