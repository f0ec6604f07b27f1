#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace raygauge::remote {

/// A machine to draw on, as `--on` names it.
struct Target {
    enum class Kind : uint8_t { Local, Ssh, Adb };

    Kind kind = Kind::Local;
    std::string address;  ///< The host, or the serial. Empty for the only device that adb has.

    /// "local", "ssh:HOST", "adb" or "adb:SERIAL".
    [[nodiscard]] std::string spelling() const;
    /// The arguments that run a POSIX shell script there, with its input and output passed through as they are. The
    /// script must be one line, with no single quote or backslash, so that any login shell hands it on.
    [[nodiscard]] std::vector<std::string> command(std::string_view script) const;
    /// Where the runner keeps its files there, in the words of that shell.
    [[nodiscard]] std::string_view defaultFolder() const;

    bool operator==(const Target&) const = default;
};

/// Throws InputError.
[[nodiscard]] Target parseTarget(std::string_view text);

}  // namespace raygauge::remote
