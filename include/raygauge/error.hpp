#pragma once

#include <functional>
#include <stdexcept>
#include <string_view>

namespace raygauge {

/// The base of everything Raygauge throws. The message is complete, and fit to show to a user.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A file, a scene or a setting is invalid, or past a limit.
struct InputError : Error {
    using Error::Error;
};

/// A result could not be written. No part of it is left behind.
struct OutputError : Error {
    using Error::Error;
};

/// There is no adequate GPU, or it ran out of memory, or it was lost.
struct DeviceError : Error {
    using Error::Error;
};

/// The device works, but lacks what one technique needs.
struct UnsupportedError : DeviceError {
    using DeviceError::DeviceError;
};

/// The GPU was reset, or can no longer be reached. All its renderers are lost with it.
struct DeviceLostError : DeviceError {
    using DeviceError::DeviceError;
};

/// Receives warnings, one line each. The library itself never prints.
using Warn = std::function<void(std::string_view)>;

inline void ignoreWarning(std::string_view /*warning*/) {}

}  // namespace raygauge
