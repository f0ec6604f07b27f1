#pragma once

#include "cli/command.hpp"
#include "cli/site.hpp"
#include "report/targets_page.hpp"

// `--on`: running a command on each of its targets, side by side.
namespace raygauge::cli {

struct TargetRequest {
    std::vector<remote::Target> targets{remote::Target{}};
    remote::Options remote;
    bool remoteOptionGiven = false;
    double coolDownSeconds = 300.0;
};

/// Adds --on and what goes with it. The request must outlive the command.
void addTargetOptions(Command& command, TargetRequest& request);
void addCoolDownOption(Command& command, TargetRequest& request);

/// Receives how each target went, if there are several.
using Combine = std::function<void(std::span<const TargetSummary>)>;

/// A target that fails costs the others nothing. Returns the gravest status of them all.
[[nodiscard]] Exit runOnTargets(const TargetRequest& request, const std::function<Exit(Site&)>& run,
                                const Combine& combine = {});

/// Writes one report.html of all the targets into the folder.
[[nodiscard]] Combine onOnePage(const std::filesystem::path& folder);

/// The same for a command that writes into the folder `request.output`, in which each of several targets gets its own.
template <typename Request>
[[nodiscard]] Exit measureOnTargets(const Request& request, Exit (*run)(const std::type_identity_t<Request>&)) {
    const auto runOne = [&](Site& site) {
        Request own = request;
        own.scene.site = &site;
        if (!site.folder.empty()) own.output /= site.folder;
        return run(own);
    };
    return runOnTargets(request.scene.on, runOne, onOnePage(request.output));
}

}  // namespace raygauge::cli
