#include "cli/targets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "cli/console.hpp"
#include "io/disk.hpp"

namespace raygauge::cli {
namespace {

struct TargetOutcome {
    Exit status = Exit::Done;
    TargetSummary summary;
};

/// Safe in a path and in a link, and unlike all that are taken even where letter case counts for nothing.
std::string folderNameOf(const remote::Target& target, std::set<std::string>& taken) {
    std::string stem = target.spelling().substr(0, 100);
    std::ranges::replace_if(
        stem, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '.' && letter != '_'; }, '-');
    std::string name = stem;
    for (int number = 2; !taken.insert(lowerCase(name)).second; ++number) name = fmt::format("{}-{}", stem, number);
    return name;
}

std::vector<TargetContext> contextsOf(const TargetRequest& request, SharedWorkload& workload) {
    remote::Options options = request.remote;
    options.warn = printWarning;
    options.progress = printProgress;
    options.interrupted = interrupted;
    if (request.remoteOptionGiven && request.includesLocal() && request.targets.size() == 1)
        printWarning("--runner, --timeout and --target-cache reach only ssh and adb targets, and --on names none");

    std::vector<TargetContext> contexts;
    std::set<std::string> folders;
    for (const remote::Target& target : request.targets) {
        TargetContext& context = contexts.emplace_back(
            TargetContext{.target = target, .workload = &workload, .deskIsFree = !request.includesLocal()});
        if (target.kind != remote::Target::Kind::Local) context.machine.emplace(target, options);
        if (request.targets.size() > 1) context.folder = folderNameOf(target, folders);
    }
    return contexts;
}

TargetOutcome runOnTarget(TargetContext context, const std::function<Exit(TargetContext&)>& run) {
    TargetOutcome outcome{.summary = {context.target.spelling()}};
    Failure failure{Exit::Done};
    {
        TargetConsole console(context.folder.empty() ? "" : outcome.summary.target, [&] { return context.loss(); });
        try {
            failure.status = run(context);
        } catch (const std::exception&) {
            failure = currentFailure();
        }
        outcome.summary.results = std::move(console.results);
    }
    if (const std::optional<std::string> loss = context.loss(); loss && failure.status != Exit::BadInput)
        failure = {Exit::DeviceCannot, *loss};
    // Without the console, this is Ctrl-C alone. It ends a connection that is being made, or is sending a scene.
    if (failure.status == Exit::DeviceCannot && interrupted()) failure.status = Exit::Interrupted;
    if (failure.status == Exit::Interrupted) failure.message = "it was interrupted";

    outcome.status = failure.status;
    outcome.summary.page = context.page;
    outcome.summary.failure = std::move(failure.message);
    return outcome;
}

/// Prints each target's results, and its failure under its name. Bad input that all refuse alike is told once.
void printOutcomes(std::span<const TargetOutcome> outcomes) {
    const TargetOutcome& first = outcomes.front();
    const bool sameBadInput = std::ranges::all_of(outcomes, [&](const TargetOutcome& each) {
        return each.status == Exit::BadInput && each.summary.failure == first.summary.failure;
    });
    const bool onlyLocal = outcomes.size() == 1 && first.summary.target == remote::Target{}.spelling();
    for (const auto& [status, summary] : outcomes) {
        if (!summary.results.empty()) printResult(fmt::format("== {} ==\n{}\n", summary.target, summary.results));
        if (summary.failure.empty() || status == Exit::Interrupted) continue;
        printNote("raygauge: " + (sameBadInput || onlyLocal ? summary.failure : summary.namedFailure()));
        if (sameBadInput) return;
    }
}

Exit gravest(std::span<const TargetOutcome> outcomes) {
    for (const Exit status : {Exit::BadInput, Exit::DeviceCannot, Exit::Interrupted, Exit::CheckFailed}) {
        if (std::ranges::count(outcomes, status, &TargetOutcome::status) > 0) return status;
    }
    return Exit::Done;
}

}  // namespace

Exit runOnTargets(const TargetRequest& request, const std::function<Exit(TargetContext&)>& run,
                  const Combine& combine) {
    SharedWorkload workload;
    const std::launch policy = request.targets.size() > 1 ? std::launch::async : std::launch::deferred;
    std::vector<std::future<TargetOutcome>> running;
    for (TargetContext& context : contextsOf(request, workload))
        running.push_back(std::async(policy, runOnTarget, std::move(context), std::cref(run)));
    std::vector<TargetOutcome> outcomes(running.size());
    std::ranges::transform(running, outcomes.begin(), &std::future<TargetOutcome>::get);

    printOutcomes(outcomes);
    std::vector<TargetSummary> summaries(outcomes.size());
    std::ranges::transform(outcomes, summaries.begin(), &TargetOutcome::summary);
    const auto hasPage = [](const TargetSummary& summary) { return !summary.page.empty(); };
    if (combine && summaries.size() > 1 && std::ranges::any_of(summaries, hasPage)) combine(summaries);
    return gravest(outcomes);
}

}  // namespace raygauge::cli
