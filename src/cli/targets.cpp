#include "cli/targets.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "base/require.hpp"
#include "cli/console.hpp"
#include "cli/values.hpp"
#include "io/disk.hpp"
#include "raygauge/report.hpp"

namespace raygauge::cli {
namespace {

constexpr size_t maxTargets = 32;

struct TargetOutcome {
    Exit status = Exit::Done;
    TargetSummary summary;
};

void setTargets(TargetRequest& request, std::string_view list) {
    request.targets.clear();
    for (const std::string_view text : split(list)) {
        const remote::Target target = remote::parseTarget(text);
        require(std::ranges::count(request.targets, target) == 0, "{} is named twice", text);
        request.targets.push_back(target);
        requireAtMost(request.targets.size(), maxTargets, "targets");
    }
    require(!request.targets.empty(), "name a target: local, ssh:HOST, adb or adb:SERIAL");
}

/// Safe in a path and in a link, and unlike all that are taken even where letter case counts for nothing.
std::string folderNameOf(const remote::Target& target, std::set<std::string>& taken) {
    std::string stem = target.spelling().substr(0, 100);
    std::ranges::replace_if(
        stem, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '.' && letter != '_'; }, '-');
    std::string name = stem;
    for (int number = 2; !taken.insert(lowerCase(name)).second; ++number) name = fmt::format("{}-{}", stem, number);
    return name;
}

std::vector<Site> sitesOf(const TargetRequest& request, SharedWorkload& workload) {
    remote::Options options = request.remote;
    options.warn = printWarning;
    options.progress = printProgress;
    options.interrupted = interrupted;
    const bool timesDesk = std::ranges::count(request.targets, remote::Target{}) > 0;
    if (request.remoteOptionGiven && timesDesk && request.targets.size() == 1)
        printWarning("--runner, --timeout and --target-cache reach only ssh and adb targets, and --on names none");

    std::vector<Site> sites;
    std::set<std::string> folders;
    for (const remote::Target& target : request.targets) {
        Site& site = sites.emplace_back(Site{.target = target, .workload = &workload, .deskIsFree = !timesDesk});
        if (target.kind != remote::Target::Kind::Local) site.machine.emplace(target, options);
        if (request.targets.size() > 1) site.folder = folderNameOf(target, folders);
    }
    return sites;
}

TargetOutcome runOnSite(Site site, const std::function<Exit(Site&)>& run) {
    const std::string name = site.target.spelling();
    TargetConsole console(site.folder.empty() ? "" : name, [&] { return site.loss(); });
    Failure failure{Exit::Done};
    try {
        failure.status = run(site);
    } catch (const std::exception&) {
        failure = currentFailure();
    }
    if (const std::optional<std::string> loss = site.loss()) {
        if (failure.status != Exit::BadInput) failure = {Exit::DeviceCannot, *loss};
    } else if (failure.status == Exit::DeviceCannot && interrupted()) {
        failure.status = Exit::Interrupted;
    }
    const bool needsName = site.machine || !site.folder.empty();
    if (failure.status == Exit::DeviceCannot && needsName && !failure.message.starts_with(name))
        failure.message = fmt::format("{}: {}", name, failure.message);
    return {failure.status, {name, std::move(console.results), site.page, std::move(failure.message)}};
}

Exit gravest(std::span<const TargetOutcome> outcomes) {
    for (const Exit status : {Exit::BadInput, Exit::DeviceCannot, Exit::Interrupted, Exit::CheckFailed}) {
        if (std::ranges::count(outcomes, status, &TargetOutcome::status) > 0) return status;
    }
    return Exit::Done;
}

}  // namespace

void addTargetOptions(Command& command, TargetRequest& request) {
    Option runner = fileOption("runner", "FILE", "The raygauge-runner to copy there (the one for its platform)",
                               request.remote.runner);
    runner.set = [&request, setFile = runner.set](std::string_view text) {
        setFile(text);
        require(!within(text, [&] { return readFile(request.remote.runner); }).empty(), "{} is empty", text);
    };
    command.options.push_back({.name = "on",
                               .placeholder = "local|ssh:HOST|adb[:SERIAL],...",
                               .help = "Draw and time there, and leave the results here (local)",
                               .set = std::bind_front(setTargets, std::ref(request)),
                               .group = "Targets"});
    for (Option option : {std::move(runner),
                          Option{"timeout", "SECONDS", "How long a target may be silent (20)",
                                 setNumber(request.remote.timeoutSeconds, 1, 3600)},
                          Option{"target-cache", "MIB", "The most that is kept on a target's disk (1024)",
                                 setCount(request.remote.storeMiB, 0, 1U << 20U)}}) {
        option.group = "Targets";
        command.options.push_back(noting(request.remoteOptionGiven, std::move(option)));
    }
}

void addCoolDownOption(Command& command, TargetRequest& request) {
    command.options.push_back({.name = "cool-down",
                               .placeholder = "SECONDS",
                               .help = "The longest that a run waits, in all, for a hot device (300)",
                               .set = setNumber(request.coolDownSeconds, 0, 86'400),
                               .group = "Targets"});
}

Exit runOnTargets(const TargetRequest& request, const std::function<Exit(Site&)>& run, const Combine& combine) {
    SharedWorkload workload;
    const std::launch policy = request.targets.size() > 1 ? std::launch::async : std::launch::deferred;
    std::vector<std::future<TargetOutcome>> running;
    for (Site& site : sitesOf(request, workload))
        running.push_back(std::async(policy, runOnSite, std::move(site), std::cref(run)));
    std::vector<TargetOutcome> outcomes(running.size());
    std::ranges::transform(running, outcomes.begin(), &std::future<TargetOutcome>::get);

    std::vector<TargetSummary> summaries;
    for (const auto& [status, summary] : outcomes) {
        if (!summary.results.empty()) printResult(fmt::format("== {} ==\n{}\n", summary.target, summary.results));
        // A fault in the input is the same for all.
        if (!summary.failure.empty() && std::ranges::count(summaries, summary.failure, &TargetSummary::failure) == 0)
            printNote("raygauge: " + summary.failure);
        summaries.push_back(summary);
    }
    if (combine && summaries.size() > 1) combine(summaries);
    return gravest(outcomes);
}

Combine onOnePage(const std::filesystem::path& folder) {
    return [folder](std::span<const TargetSummary> targets) {
        std::vector<std::filesystem::path> pages;
        for (const TargetSummary& target : targets) {
            if (!target.page.empty()) pages.push_back(target.page);
        }
        if (pages.empty()) return;
        if (pages.front().filename() == "report.html") {  // comparisons have a page that sets them side by side
            for (std::filesystem::path& page : pages) page.replace_extension(".json");
            saveCombinedReport(folder, pages, printWarning);
        } else {
            saveTargetsPage(folder, targets);
        }
        printNote("The report of all the targets is " + (folder / "report.html").string());
    };
}

}  // namespace raygauge::cli
