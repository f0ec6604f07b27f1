#pragma once

#include "remote/options.hpp"
#include "remote/target.hpp"
#include "wire/link.hpp"

// Getting a runner going. One shell session finds the target's platform, takes a copy of the runner if it has none, and
// runs it. So ssh asks for a password only once.
namespace raygauge::remote {

/// What the target's shell runs.
[[nodiscard]] std::string launchScript(const Target& target);

/// Talks to that script until the runner has greeted. Throws DeviceError, and whatever the link throws.
void launch(wire::Link& link, const Options& options);

}  // namespace raygauge::remote
