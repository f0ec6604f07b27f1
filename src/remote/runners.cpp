#include "remote/runners.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

#include "base/text.hpp"
#include "os/os.hpp"
#include "raygauge/error.hpp"

namespace raygauge::remote {

std::string platformOf(std::string_view system, std::string_view machine) {
    // The shells of Git for Windows, MSYS2 and Cygwin say "MINGW64_NT-10.0" and the like.
    if (system.find("_NT-") != std::string_view::npos) system = "windows";
    std::string platform = fmt::format("{}-{}", system, machine == "aarch64" ? "arm64" : machine);
    std::ranges::transform(platform, platform.begin(),
                           [](unsigned char letter) { return letter == '/' ? '_' : std::tolower(letter); });
    return platform;
}

std::string programSuffix(std::string_view platform) {
    return platform.starts_with("windows-") ? ".exe" : "";
}

std::filesystem::path findRunner(std::string_view platform) {
    const std::filesystem::path folder = os::ownProgram().parent_path();
    const std::string name = fmt::format("runner-{}", platform);
    std::vector places{
        folder.parent_path() / "libexec/raygauge" / name,                              // installed
        folder.parent_path() / name / ("raygauge-runner" + programSuffix(platform))};  // built by its preset
    if (platform == RAYGAUGE_PLATFORM) places.insert(places.begin(), folder / "raygauge-runner");
    for (const std::filesystem::path& place : places) {
        if (std::error_code ignored; std::filesystem::is_regular_file(place, ignored)) return place;
    }
    throw DeviceError(fmt::format("there is no runner for {}. {}", platform, howToBuild(platform)));
}

std::string howToBuild(std::string_view platform) {
    constexpr auto known =
        std::to_array<std::string_view>({"linux-x86_64", "linux-arm64", "android-arm64", "windows-x86_64"});
    if (std::ranges::count(known, platform) == 0)
        return fmt::format("There are runners for {}; --runner FILE gives one of your own", joined(known, ", "));
    return fmt::format("To build it, run this in Raygauge's source folder: {}scripts/build-runner {}",
                       platform == "android-arm64" ? "ANDROID_NDK_HOME=/path/to/ndk " : "", platform);
}

}  // namespace raygauge::remote
