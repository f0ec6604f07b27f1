#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

#include "os/os.hpp"
#include "raygauge/error.hpp"

namespace raygauge::wire {

struct Closed : Error {
    Closed() : Error("the connection closed") {}
};

struct Silent : Error {
    using Error::Error;
};

/// Carries messages over a stream, each behind its length and a checksum. An empty one is a heartbeat, so that an end
/// that is busy can be told from one that is gone. Its functions throw Closed, Silent or Malformed.
class Link {
public:
    /// The stream must outlive it. It gives up after `timeoutSeconds` in which no byte could be moved.
    Link(os::Stream& stream, double timeoutSeconds);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    ~Link() { closing_ = true; }

    /// Called at least five times a second while it waits to read.
    std::function<void()> whileWaiting = [] {};

    /// For the greeting, which is text, so that a shell and every version of the runner can take part in it.
    [[nodiscard]] std::string readLine();
    void write(std::string_view bytes);

    void startHeartbeat();
    /// Any thread may call it.
    void send(std::string_view message);
    [[nodiscard]] std::string receive();

private:
    void readMore();
    [[nodiscard]] std::string take(size_t size);
    void requireTimeLeft(uint32_t idleWaits) const;

    os::Stream& stream_;
    double timeoutSeconds_;
    std::string received_;
    std::mutex sending_;
    std::atomic<bool> closing_ = false;
    std::jthread heart_;
};

}  // namespace raygauge::wire
