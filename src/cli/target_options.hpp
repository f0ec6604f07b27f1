#pragma once

#include <algorithm>

#include "cli/command.hpp"
#include "remote/options.hpp"
#include "remote/target.hpp"

namespace raygauge::cli {

struct TargetRequest {
    std::vector<remote::Target> targets{remote::Target{}};
    remote::Options remote;
    bool remoteOptionGiven = false;
    double coolDownSeconds = 300.0;

    [[nodiscard]] bool includesLocal() const { return std::ranges::count(targets, remote::Target{}) > 0; }
};

/// Adds --on and what goes with it. The request must outlive the command.
void addTargetOptions(Command& command, TargetRequest& request);
void addCoolDownOption(Command& command, TargetRequest& request);

}  // namespace raygauge::cli
