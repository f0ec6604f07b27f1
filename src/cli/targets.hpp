#pragma once

#include "cli/console.hpp"
#include "cli/target_context.hpp"
#include "cli/target_options.hpp"
#include "report/targets_page.hpp"

// `--on`: running a command on each of its targets, side by side.
namespace raygauge::cli {

/// Receives how each target went, if there are several and any of them wrote a page.
using Combine = std::function<void(std::span<const TargetSummary>)>;

/// A target that fails costs the others nothing. Returns the gravest status of them all.
[[nodiscard]] Exit runOnTargets(const TargetRequest& request, const std::function<Exit(TargetContext&)>& run,
                                const Combine& combine = {});

/// Writes one report.html of all the targets into the folder.
using SaveCombined = void (*)(const std::filesystem::path& folder, std::span<const TargetSummary>);

/// The same for a command that writes into the folder `request.output`, in which each of several targets gets its own.
template <typename Request>
[[nodiscard]] Exit measureOnTargets(const Request& request, Exit (*run)(const std::type_identity_t<Request>&),
                                    SaveCombined save = saveTargetsPage) {
    const auto runOne = [&](TargetContext& context) {
        Request own = request;
        own.scene.context = &context;
        if (!context.folder.empty()) own.output /= context.folder;
        return run(own);
    };
    return runOnTargets(request.scene.on, runOne, [&](std::span<const TargetSummary> targets) {
        save(request.output, targets);
        printNote("The report of all the targets is " + (request.output / "report.html").string());
    });
}

}  // namespace raygauge::cli
