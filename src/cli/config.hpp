#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "raygauge/views.hpp"

namespace raygauge::cli {

/// A value for an option, and where it came from.
struct Assignment {
    const Option* option = nullptr;
    std::string value;
    std::string origin;
    bool shared = false;  ///< It is a top-level key, and so for every command that can use it.
};

struct Config {
    std::vector<Assignment> assignments;
    std::vector<Candidate> techniques;  ///< One for each [technique.NAME].
    std::vector<NamedView> views;       ///< One for each [viewpoint.NAME].
};

/// What a TOML file says to this command: its top-level keys, then those under the command's own [heading].
/// Keys for other commands are passed over; one that no command knows throws InputError.
[[nodiscard]] Config readConfig(const std::filesystem::path& file, const Command& command,
                                std::span<const Command> allCommands);

}  // namespace raygauge::cli
