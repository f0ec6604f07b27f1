#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace raygauge::remote {

/// Such as "linux-x86_64" or "android-arm64", from the words of `uname -s` and `uname -m`.
[[nodiscard]] std::string platformOf(std::string_view system, std::string_view machine);

/// What a program's name must end in there.
[[nodiscard]] std::string programSuffix(std::string_view platform);

/// The runner that was built or installed with this program. Throws DeviceError, saying how to get one.
[[nodiscard]] std::filesystem::path findRunner(std::string_view platform);

/// "To build it, run ...", or what else can be done.
[[nodiscard]] std::string howToBuild(std::string_view platform);

}  // namespace raygauge::remote
