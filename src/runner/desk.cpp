#include "runner/desk.hpp"

#include <cstdio>
#include <cstdlib>

namespace raygauge::runner {
namespace {

/// A pulled cable may never close the stream.
constexpr double deskTimeoutSeconds = 60;
/// To finish a frame, and to save the compiled pipelines.
constexpr std::chrono::seconds timeToLeave{3};

}  // namespace

Desk::Desk(os::Stream& stream) : link_(stream, deskTimeoutSeconds) {
    link_.write(std::string(wire::greeting()) + "\n");
    link_.startHeartbeat();
    std::thread(&Desk::listen, this).detach();
}

void Desk::send(const wire::ToDesk& message) {
    link_.send(wire::encodeToDesk(message));
}

wire::ToRunner Desk::receive() {
    std::unique_lock lock(mutex_);
    arrived_.wait(lock, [this] { return gone_ || !inbox_.empty(); });
    if (inbox_.empty()) throw wire::Closed();
    wire::ToRunner message = std::move(inbox_.front());
    inbox_.pop_front();
    return message;
}

void Desk::listen() {
    try {
        for (;;) {
            wire::ToRunner message = wire::decodeToRunner(link_.receive());
            if (std::holds_alternative<wire::Interrupt>(message)) {
                interrupted_ = true;
                continue;
            }
            const std::scoped_lock lock(mutex_);
            inbox_.push_back(std::move(message));
            arrived_.notify_one();
        }
    } catch (const wire::Closed&) {  // NOLINT(bugprone-empty-catch): that is how the desk says goodbye
    } catch (const std::exception& error) {
        std::fprintf(stderr, "raygauge-runner: the stream from the desk failed: %s\n", error.what());
    }
    {
        const std::scoped_lock lock(mutex_);
        interrupted_ = gone_ = true;
    }
    arrived_.notify_one();
    std::this_thread::sleep_for(timeToLeave);
    std::_Exit(EXIT_FAILURE);
}

}  // namespace raygauge::runner
