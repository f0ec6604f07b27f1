#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "raygauge/candidate.hpp"

namespace raygauge {
struct NamedView;
}

namespace raygauge::cli {

enum class Exit : uint8_t { Done = 0, CheckFailed = 1, BadInput = 2, DeviceCannot = 3, Interrupted = 130 };

/// Takes a value as it was typed. Throws InputError with the cause; the caller says where the value came from.
using Setter = std::function<void(std::string_view)>;

struct Option {
    std::string name;         ///< Without dashes. A name in capitals is a positional argument.
    std::string placeholder;  ///< Empty for a switch, whose value is "true" or "false".
    std::string help;
    Setter set;
    bool required = false;
    bool repeats = false;
    /// Whether a value names a file, which a config file gives relative to itself.
    std::function<bool(std::string_view)> namesFile;
    std::string group = "Options";
    /// Whether a config file's top-level key is meant for this command, where another's of that name differs. Null if
    /// it always is.
    std::function<bool(std::string_view)> takesSharedValue;
    std::string needs;  ///< Without this other option it is refused, or passed over as a top-level key.
    std::vector<std::string>
        alternatives;  ///< Typing this option drops a config file's values of these, and the reverse.

    [[nodiscard]] bool positional() const { return name.front() <= 'Z'; }
};

/// Commands describe their options as data, so that the command line and config files share one set of rules.
struct Command {
    std::string name;
    std::string summary;
    std::vector<Option> options;
    std::function<Exit()> run;
    /// Receives a config file's [technique.NAME] tables, before any option is set. Null if it takes no --config.
    std::vector<Candidate>* namedTechniques = nullptr;
    std::vector<NamedView>* namedViews = nullptr;  ///< The same for its [viewpoint.NAME] tables.

    [[nodiscard]] bool readsConfig() const { return namedTechniques != nullptr; }
};

[[nodiscard]] Command devicesCommand();
[[nodiscard]] Command infoCommand();
[[nodiscard]] Command tuneCommand();
[[nodiscard]] Command renderCommand();
[[nodiscard]] Command compareCommand();
[[nodiscard]] Command viewCommand();
[[nodiscard]] Command studyCommand();
[[nodiscard]] Command soakCommand();
[[nodiscard]] Command fitLightsCommand();
[[nodiscard]] Command shadersCommand();
[[nodiscard]] Command flipCommand();
[[nodiscard]] Command reportCommand();
[[nodiscard]] Command diffCommand();

}  // namespace raygauge::cli
