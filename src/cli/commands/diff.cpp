#include <fmt/core.h>

#include "cli/console.hpp"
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
    DiffOptions options;
};

/// A bare 5 could mean 5% or 500%, and the second would pass everything.
double parseTolerance(std::string_view text) {
    if (text.ends_with('%')) return parseNumber(text.substr(0, text.size() - 1), 0, 1e6) / 100;
    const double share = parseNumber(text, 0, 1e4);
    if (share >= 1) throw InputError(fmt::format("write {:g}% or {:g} for {:g} percent", share, share / 100, share));
    return share;
}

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
    const Report before = loadReport(reportFile(request.before));
    const Report after = loadReport(reportFile(request.after));
    DiffOptions options = request.options;
    for (const std::filesystem::path& repeat : request.repeats)
        options.repeats.push_back(loadReport(reportFile(repeat)));
    if (before.run.version != after.run.version) {
        options.referenceChange = flipBetween(referencePicture(before, reportFile(request.before)),
                                              referencePicture(after, reportFile(request.after)));
    }
    try {
        const Diff result = diff(before, after, options);
        printResult(toText(result));
        return result.regressed() ? Exit::CheckFailed : Exit::Done;
    } catch (const InputError& error) {
        throw InputError(fmt::format("{} and {}: {}", request.before.string(), request.after.string(), error.what()));
    }
}

}  // namespace

Command diffCommand() {
    const auto request = std::make_shared<DiffRequest>();
    const auto allow = [request](std::string_view list) {
        for (const std::string_view item : split(list)) request->options.allowed.emplace_back(item);
    };
    return {"diff",
            "Exit with 1 if time or error got worse between two runs of compare",
            {required(fileOption("OLD", "", "A report.json, or the folder that holds it", request->before)),
             required(fileOption("NEW", "", "Another, of the same scene, settings and device", request->after)),
             {"tolerance", "PERCENT%|SHARE", "How much worse is still fine (5%)",
              [request](std::string_view text) { request->options.tolerance = parseTolerance(text); }},
             {"allow", "FIELD,FIELD", "Accept runs that differ in these, such as device.driver", allow},
             {.name = "repeat",
              .placeholder = "REPORT",
              .help = "Another run of OLD's command, to measure how far runs differ; may be repeated",
              .set = [request](std::string_view file) { request->repeats.emplace_back(file); },
              .repeats = true}},
            [request] { return run(*request); }};
}

}  // namespace raygauge::cli
