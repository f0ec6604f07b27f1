#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// All that the runner, and the way to it, need from the operating system beyond the C++ library.
namespace raygauge::os {

/// Bytes in both directions. One thread may read while another writes.
class Stream {
public:
    Stream() = default;
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    virtual ~Stream() = default;

    /// Each gives the number of bytes that it moved, which is 0 if the time ran out, or nothing if the stream has
    /// ended.
    [[nodiscard]] virtual std::optional<size_t> read(std::span<char> bytes, std::chrono::milliseconds wait) = 0;
    [[nodiscard]] virtual std::optional<size_t> write(std::string_view bytes, std::chrono::milliseconds wait) = 0;
};

struct Ending {
    std::optional<int> status;  ///< None if a signal ended it.
    std::string lastErrors;     ///< The end of what it wrote to standard error.
};

/// Another program, whose standard input and output are the stream. It does not outlive this object.
class Process : public Stream {
public:
    /// Ends its input, and kills it if it is still there after `grace`. No other thread may be using the stream.
    virtual Ending finish(std::chrono::milliseconds grace) = 0;
};

/// Finds the program on the PATH. No shell sees the arguments, and Ctrl-C does not reach it. Throws std::system_error.
[[nodiscard]] std::unique_ptr<Process> start(std::span<const std::string> arguments);

/// This program's standard input and output. Whatever is printed from now on, as by a driver, goes to standard error.
[[nodiscard]] std::unique_ptr<Stream> takeStandardStreams();

/// Empty if the system does not tell.
[[nodiscard]] std::filesystem::path ownProgram();

/// Opens the library for good. Null if it, or the function, is not there.
[[nodiscard]] void* findFunction(const char* library, const char* name);

}  // namespace raygauge::os
