#include "raygauge/report.hpp"

#include <algorithm>

#include "cli/console.hpp"
#include "cli/paths.hpp"
#include "cli/values.hpp"
#include "report/overview.hpp"

namespace raygauge::cli {
namespace {

struct ReportRequest {
    std::vector<std::filesystem::path> files;
    std::filesystem::path output;
};

Exit run(const ReportRequest& request) {
    requireWritableFolder(request.output);
    catchInterrupts();  // it is soon done, and would leave its unfinished files behind
    saveCombinedReport(request.output, request.files, printWarning);
    std::vector<Report> reports;
    std::ranges::transform(request.files, std::back_inserter(reports), loadReport);
    printNote(overallAnswer(reports));
    printResult((request.output / "report.html").string() + "\n");
    return Exit::Done;
}

}  // namespace

Command reportCommand() {
    const auto request = std::make_shared<ReportRequest>();
    return {"report",
            "Put several runs of compare on one page",
            {{.name = "REPORT",
              .help = "report.json files, or the folders that hold them",
              .set = [request](std::string_view file) { request->files.push_back(reportFile(file)); },
              .required = true,
              .repeats = true},
             required(fileOption("output", "DIR", "The folder for the page", request->output))},
            [request] { return run(*request); }};
}

}  // namespace raygauge::cli
