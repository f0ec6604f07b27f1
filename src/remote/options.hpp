#pragma once

#include <filesystem>
#include <functional>

#include "raygauge/error.hpp"

namespace raygauge::remote {

struct Options {
    std::filesystem::path runner;  ///< Empty finds the one for the target.
    double timeoutSeconds = 20.0;  ///< For so long a target may be silent. A runner that is busy is not.
    uint32_t storeMiB = 1024;      ///< The most that scenes and runners take on the target's disk.
    Warn warn = ignoreWarning;
    std::function<void(std::string_view)> progress = [](std::string_view) {};
    std::function<bool()> interrupted = [] { return false; };
};

}  // namespace raygauge::remote
