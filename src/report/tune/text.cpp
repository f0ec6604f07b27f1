// A tuning for a terminal, and as a config file.
#include <fmt/core.h>

#include <algorithm>

#include "base/printable.hpp"
#include "measure/tune/tune_words.hpp"
#include "measure/words.hpp"
#include "report/tables.hpp"
#include "report/tune/formats.hpp"

namespace raygauge {
namespace {

double mebibytes(const Result& result) {
    return static_cast<double>(result.renderer.gpuBytes) / (1U << 20U);
}

Cell errorCell(const Tuning& tuning, const Result& result) {
    return flipCell(flipOf(result), referenceNoise(tuning.comparison.report.run));
}

/// Names and words of options need no escapes.
std::string techniqueTable(std::string_view name, const Tuning& tuning, const Result& result) {
    const Candidate candidate = parseCandidate(result.spelling);
    const char* quote = name.find_first_of(".+") != std::string_view::npos ? "\"" : "";
    std::string toml = fmt::format("\n# {0}\n[technique.{1}{2}{1}]\npreset = \"{3}\"\n", figuresInWords(tuning, result),
                                   quote, name, raygauge::name(candidate.preset));
    for (const auto& [option, value] : candidate.overrides) {
        const bool isNumber = std::holds_alternative<int64_t>(value) || std::holds_alternative<double>(value);
        toml += fmt::format("{0} = {1}{2}{1}\n", option, isNumber ? "" : "\"", overrideOption(option).format(value));
    }
    return toml;
}

}  // namespace

std::string figuresInWords(const Tuning& tuning, const Result& result) {
    return fmt::format("{} ms ({}), FLIP {}, {:.0f} MiB", formatMs(result.frameMs.p95OrMax()),
                       result.frameMs.resolves(95) ? "p95" : fmt::format("slowest of {}", result.frameMs.count),
                       errorCell(tuning, result).shown, mebibytes(result));
}

std::string tiersOf(const Tuning& tuning, size_t result) {
    std::vector<std::string> budgets;
    for (const Tier& tier : tuning.tiers) {
        if (tier.result == result) budgets.push_back(fmt::format("{:g}", tier.budgetMs));
    }
    return budgets.empty() ? "" : listInWords(budgets) + " ms";
}

Table frontTable(const Tuning& tuning) {
    Table table;
    for (uint64_t number = 0; const size_t index : tuning.front) {
        const Result& result = tuning.results()[index];
        const std::string tiers = tiersOf(tuning, index);
        table.addRow(!tiers.empty());
        table.add("technique", {result.label});
        table.add("point", countCell(++number));
        table.add("tier", {tiers});
        table.add("p95 ms", msCell(result.frameMs.p95OrMax()));
        table.add("median", msCell(result.frameMs.median));
        table.add("FLIP", errorCell(tuning, result));
        table.add("MiB", fixedCell(mebibytes(result), 0));
    }
    return table;
}

std::string toText(const Tuning& tuning) {
    const Report& report = tuning.comparison.report;
    std::string text = printable(runInWords(report.run)) + "\n";
    if (!tuning.front.empty()) {
        text += fmt::format("The front of time against error, over {} view{}\n\n{}", report.views.size(),
                            report.views.size() == 1 ? "" : "s", frontTable(tuning).toText());
    }
    for (const Tier& tier : tuning.tiers) {
        text += fmt::format("\n{:g} ms: ", tier.budgetMs);
        if (!tier.result) {
            text += "nothing fits\n";
            continue;
        }
        const Result& result = tuning.results()[*tier.result];
        text += fmt::format("{}\n  {}\n  {}\n", result.label, figuresInWords(tuning, result),
                            nextStepInWords(tuning, tier));
    }
    return text + paragraph(report.run.warnings, "WARNING: ") + "\n" + printable(answer(tuning)) + "\n";
}

std::string toToml(const Tuning& tuning) {
    std::string toml =
        fmt::format("# By `raygauge tune`, for {}.\n# Give this file to render, compare or view with --config.\n",
                    printable(runInWords(tuning.comparison.report.run)));
    std::vector<std::string> names;
    for (const Tier& tier : tuning.tiers) {
        toml += tier.result ? techniqueTable(names.emplace_back(tierName(tier)), tuning, tuning.results()[*tier.result])
                            : fmt::format("\n# Nothing fits {:g} ms.\n", tier.budgetMs);
    }
    if (names.empty()) toml += techniqueTable(names.emplace_back("fastest"), tuning, fastestResult(tuning));
    std::string list;
    for (const std::string& name : names) list += fmt::format("{}\"{}\"", list.empty() ? "" : ", ", name);
    return toml +
           fmt::format(
               "\n[render]\ntechnique = \"{0}\"\n\n[view]\ntechnique = \"{0}\"\n\n[compare]\ntechniques = [{1}]\n",
               names.back(), list);
}

}  // namespace raygauge
