#pragma once

#include <span>

#include "cli/command.hpp"

namespace raygauge::cli {

/// Sets the chosen command's options, from its config file and then from the arguments, and returns it.
/// Returns null after printing help or the version. Throws InputError for bad usage.
[[nodiscard]] const Command* parseArguments(std::span<char*> arguments, std::span<const Command> commands);

}  // namespace raygauge::cli
