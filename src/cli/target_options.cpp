#include "cli/target_options.hpp"

#include "base/require.hpp"
#include "cli/values.hpp"
#include "io/disk.hpp"

namespace raygauge::cli {
namespace {

constexpr size_t maxTargets = 32;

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

}  // namespace raygauge::cli
