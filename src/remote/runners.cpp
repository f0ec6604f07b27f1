#include "remote/runners.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "os/os.hpp"
#include "raygauge/error.hpp"

namespace raygauge::remote {

std::string platformOf(std::string_view system, std::string_view machine) {
    std::string platform = fmt::format("{}-{}", system, machine == "aarch64" ? "arm64" : machine);
    std::ranges::transform(platform, platform.begin(),
                           [](unsigned char letter) { return letter == '/' ? '_' : std::tolower(letter); });
    return platform;
}

std::filesystem::path findRunner(std::string_view platform) {
    const std::filesystem::path folder = os::ownProgram().parent_path();
    const std::string name = fmt::format("runner-{}", platform);
    std::vector places{folder.parent_path() / "libexec/raygauge" / name,  // installed
                       folder.parent_path() / name / "raygauge-runner"};  // built by its preset
    if (platform == RAYGAUGE_PLATFORM) places.insert(places.begin(), folder / "raygauge-runner");
    for (const std::filesystem::path& place : places) {
        if (std::error_code ignored; std::filesystem::is_regular_file(place, ignored)) return place;
    }
    throw DeviceError(fmt::format("there is no runner for {}. {}", platform, howToBuild(platform)));
}

std::string howToBuild(std::string_view platform) {
    if (platform != "linux-x86_64" && platform != "linux-arm64" && platform != "android-arm64")
        return "Runners are made for linux-x86_64, linux-arm64 and android-arm64; --runner FILE gives one of your own";
    return fmt::format("To build it, run this in Raygauge's source folder: {}scripts/build-runner {}",
                       platform == "android-arm64" ? "ANDROID_NDK_HOME=/path/to/ndk " : "", platform);
}

}  // namespace raygauge::remote
