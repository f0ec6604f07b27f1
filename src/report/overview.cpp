#include "report/overview.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "measure/words.hpp"
#include "report/page.hpp"
#include "report/tables.hpp"

namespace raygauge {
namespace {

using Describe = std::function<std::string(const Report&)>;

std::string viewInWords(const Report& report) {
    std::vector<std::string> names;
    for (const ReportedView& view : report.views) {
        if (!view.name.empty()) names.push_back(view.name);
    }
    if (!names.empty()) return fmt::format("view{} {}", names.size() == 1 ? "" : "s", listInWords(names));
    const Run& run = report.run;
    if (run.setting("camera") != Value()) return "camera " + text(run.setting("camera"));
    return "eye " + text(run.setting("eye"));
}

/// A way to describe a run. One that only follows from others is used where those leave two runs alike.
struct Aspect {
    Describe describe;
    bool derived = false;
};

std::vector<Aspect> aspectsOf(std::span<const Report> reports) {
    std::vector<Aspect> aspects{
        {[](const Report& report) { return report.run.device.target; }},
        {[](const Report& report) { return report.run.device.name; }},
        {[](const Report& report) { return report.run.scene.name; }},
        {viewInWords},
        {[](const Report& report) {
            return text(report.run.setting("width")) + "x" + text(report.run.setting("height"));
        }},
        {[](const Report& report) { return fmt::format("budget {:g} ms", report.budgetMs); }},
        {[](const Report& report) { return fmt::format("{} lights", report.run.scene.lights); }, true},
        {[](const Report& report) { return fmt::format("{} triangles", report.run.scene.triangles); }, true}};
    for (const Field& setting : reports.front().run.settings) {
        const std::string& name = setting.name;
        const auto records = [&](const Report& each) {
            return std::ranges::count(each.run.settings, name, &Field::name) > 0;
        };
        if (name == "width" || name == "height" || !std::ranges::all_of(reports, records)) continue;
        const bool ofView = name == "camera" || name == "eye" || name == "direction" || name == "fov";
        const bool automatic = std::ranges::all_of(
            reports, [&](const Report& each) { return std::ranges::count(each.run.automatic, name) > 0; });
        aspects.push_back({[name](const Report& report) { return name + " " + text(report.run.setting(name)); },
                           ofView || automatic});
    }
    aspects.push_back({[](const Report& report) { return "driver " + report.run.device.driver; }, true});
    aspects.push_back({[](const Report& report) { return "Raygauge " + report.run.version; }, true});
    std::ranges::stable_partition(aspects, std::not_fn(&Aspect::derived));
    return aspects;
}

size_t distinct(const std::vector<std::string>& texts) {
    return std::set(texts.begin(), texts.end()).size();
}

const Result* resultNamed(const Report& report, const std::string& technique) {
    const auto found = std::ranges::find(report.results, technique, &Result::label);
    return found != report.results.end() ? &*found : nullptr;
}

/// The techniques that every run measured, each with its times from the run where it uses most of the budget, and
/// with its mean error. Times are shares of the budget, so that runs with different budgets combine.
Report worstCases(std::span<const Report> reports) {
    Report combined{.run = {.device = reports.front().run.device}, .budgetMs = 1.0};
    for (const Result& first : reports.front().results) {
        Result worst;
        worst.label = first.label;
        ImageError sum;
        size_t graded = 0;
        for (const Report& report : reports) {
            const Result* result = resultNamed(report, first.label);
            if (result == nullptr || !result->error || !ranOn(report.run.device, result->renderer)) break;
            ++graded;
            sum.mean += result->error->mean / static_cast<double>(reports.size());
            sum.reflective = std::max(sum.reflective, result->error->reflective);
            worst.frameMs.median = std::max(worst.frameMs.median, result->frameMs.median / report.budgetMs);
            worst.frameMs.p95 = std::max(worst.frameMs.p95, result->frameMs.p95OrMax() / report.budgetMs);
        }
        worst.error = sum;
        if (graded == reports.size()) combined.results.push_back(std::move(worst));
    }
    return combined;
}

/// Its time in the run where it has the least room.
std::string tightestRun(std::span<const Report> reports, const std::string& technique) {
    const auto ms = [&](const Report& report) { return resultNamed(report, technique)->frameMs.p95OrMax(); };
    const auto tightest =
        std::ranges::max_element(reports, {}, [&](const Report& report) { return ms(report) / report.budgetMs; });
    return fmt::format("at worst it takes {} of {:g} ms ({})", formatMs(ms(*tightest)), tightest->budgetMs,
                       runLabels(reports)[static_cast<size_t>(tightest - reports.begin())]);
}

Table byRun(std::span<const Report> reports, const std::function<Cell(const Result&, const Run&)>& cellOf) {
    const std::vector<std::string> labels = runLabels(reports);
    std::vector<std::string> techniques;
    for (const Report& report : reports) {
        for (const Result& result : report.results) {
            if (std::ranges::count(techniques, result.label) == 0) techniques.push_back(result.label);
        }
    }
    Table table;
    for (const std::string& technique : techniques) {
        table.addRow();
        table.add("technique", {technique});
        for (size_t index = 0; index < reports.size(); ++index) {
            const Result* result = resultNamed(reports[index], technique);
            table.add(fmt::format("{}. {}", index + 1, labels[index]),
                      result != nullptr ? cellOf(*result, reports[index].run) : Cell{});
        }
    }
    return table;
}

}  // namespace

std::vector<std::string> runLabels(std::span<const Report> reports) {
    std::vector<std::string> labels(reports.size());
    if (reports.empty()) return labels;
    for (const auto& [describe, derived] : aspectsOf(reports)) {
        std::vector<std::string> words;
        std::ranges::transform(reports, std::back_inserter(words), describe);
        std::vector<std::string> longer = labels;
        for (size_t run = 0; run < reports.size(); ++run) longer[run] += (longer[run].empty() ? "" : ", ") + words[run];
        if (derived ? distinct(longer) > distinct(labels) : distinct(words) > 1) labels = std::move(longer);
    }
    if (distinct(labels) == labels.size()) return labels;
    for (size_t run = 0; run < reports.size(); ++run)
        labels[run] += fmt::format("{}run {}", labels[run].empty() ? "" : ", ", run + 1);
    return labels;
}

std::string overallAnswer(std::span<const Report> reports) {
    if (reports.size() == 1) return answer(reports.front());
    const Report combined = worstCases(reports);
    if (combined.results.empty()) return "No technique was graded in every run, so none is recommended for all.";
    std::string words;
    if (const Result* best = recommended(combined)) {
        words = fmt::format("Use {} for all {} runs. Its mean FLIP error is {:.4f}, and {}.", best->label,
                            reports.size(), flipOf(*best), tightestRun(reports, best->label));
    } else {
        const Result& nearest =
            *std::ranges::min_element(combined.results, {}, [](auto& each) { return each.frameMs.p95; });
        words = fmt::format("No technique fits the budget in all {} runs. The nearest is {}: {}.", reports.size(),
                            nearest.label, tightestRun(reports, nearest.label));
    }
    const bool software = std::ranges::any_of(reports, [](auto& report) { return report.run.device.software; });
    return software ? words + " Some of the times are a software driver's, which predict no GPU's." : words;
}

std::string overview(std::span<const Report> reports) {
    const std::vector<std::string> labels = runLabels(reports);
    std::string answers;
    for (size_t index = 0; index < reports.size(); ++index) {
        answers += fmt::format("<li><a href='#run-{}'>{}</a><br>{}</li>\n", index + 1, escaped(labels[index]),
                               escaped(answer(reports[index])));
    }
    const Table times =
        byRun(reports, [](const Result& result, const Run& /*run*/) { return msCell(result.frameMs.median); });
    const Table errors = byRun(reports, [](const Result& result, const Run& run) {
        return result.error ? flipCell(result.error->mean, referenceNoise(run)) : Cell{};
    });
    return fmt::format(
        "<article><header>{}</header>\n<ol>\n{}</ol>\n{}{}</article>\n",
        headlineHtml(fmt::format("Raygauge, {} runs", reports.size()), overallAnswer(reports)), answers,
        section("Median frame time, ms", "Only runs of the same scene and size compare directly.", times.toHtml()),
        section("Mean FLIP error", "Each against its own run's reference.", errors.toHtml()));
}

}  // namespace raygauge
