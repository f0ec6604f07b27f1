#include <fmt/core.h>

#include "cli/console.hpp"
#include "cli/paths.hpp"
#include "cli/values.hpp"
#include "raygauge/report.hpp"

namespace raygauge::cli {
namespace {

struct DiffRequest {
    std::filesystem::path before;
    std::filesystem::path after;
    DiffOptions options;
};

/// A bare 5 could mean 5% or 500%, and the second would pass everything.
double parseTolerance(std::string_view text) {
    if (text.ends_with('%')) return parseNumber(text.substr(0, text.size() - 1), 0, 1e6) / 100;
    const double share = parseNumber(text, 0, 1e4);
    if (share >= 1) throw InputError(fmt::format("write {:g}% or {:g} for {:g} percent", share, share / 100, share));
    return share;
}

Exit run(const DiffRequest& request) {
    const Report before = loadReport(reportFile(request.before));
    const Report after = loadReport(reportFile(request.after));
    try {
        const Diff result = diff(before, after, request.options);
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
             {"allow", "FIELD,FIELD", "Accept runs that differ in these, such as device.driver", allow}},
            [request] { return run(*request); }};
}

}  // namespace raygauge::cli
