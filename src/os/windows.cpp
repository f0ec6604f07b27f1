// Only what a runner needs, since the desk does not run on Windows.
#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>

#include "os/os.hpp"

namespace raygauge::os {
namespace {

HANDLE duplicate(DWORD standardHandle) {
    HANDLE copy = nullptr;
    if (!DuplicateHandle(GetCurrentProcess(), GetStdHandle(standardHandle), GetCurrentProcess(), &copy, 0, FALSE,
                         DUPLICATE_SAME_ACCESS))
        throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
    return copy;
}

/// A read from an inherited pipe cannot be given a time limit, so a thread does the reading, for as long as the program
/// runs. A write waits without one: if the desk is gone, the reader finds that out.
class StandardStreams final : public Stream {
public:
    StandardStreams() { std::thread(&StandardStreams::readOn, this).detach(); }

    std::optional<size_t> read(std::span<char> bytes, std::chrono::milliseconds wait) override {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, wait, [this] { return ended_ || !waiting_.empty(); });
        if (ended_) return std::nullopt;
        const size_t count = waiting_.copy(bytes.data(), bytes.size());
        waiting_.remove_prefix(count);
        changed_.notify_all();
        return count;
    }

    std::optional<size_t> write(std::string_view bytes, std::chrono::milliseconds /*wait*/) override {
        DWORD written = 0;
        const auto size = static_cast<DWORD>(std::min(bytes.size(), buffer_.size()));
        if (!WriteFile(output_, bytes.data(), size, &written, nullptr)) return std::nullopt;
        return written;
    }

private:
    void readOn() {
        DWORD count = 0;
        while (ReadFile(input_, buffer_.data(), static_cast<DWORD>(buffer_.size()), &count, nullptr) && count > 0) {
            std::unique_lock lock(mutex_);
            waiting_ = {buffer_.data(), count};
            changed_.notify_all();
            changed_.wait(lock, [this] { return waiting_.empty(); });
        }
        const std::scoped_lock lock(mutex_);
        ended_ = true;
        changed_.notify_all();
    }

    HANDLE input_ = duplicate(STD_INPUT_HANDLE);
    HANDLE output_ = duplicate(STD_OUTPUT_HANDLE);
    std::array<char, size_t{64} << 10U> buffer_{};
    std::mutex mutex_;
    std::condition_variable changed_;
    std::string_view waiting_;  // in the buffer
    bool ended_ = false;
};

}  // namespace

std::unique_ptr<Stream> takeStandardStreams() {
    auto stream = std::make_unique<StandardStreams>();
    _dup2(_fileno(stderr), _fileno(stdout));  // which also moves the standard handle
    return stream;
}

void* findFunction(const char* library, const char* name) {
    const HMODULE handle = LoadLibraryExA(library, nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
    return handle != nullptr ? reinterpret_cast<void*>(GetProcAddress(handle, name)) : nullptr;
}

}  // namespace raygauge::os
